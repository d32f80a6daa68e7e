<?php

declare(strict_types=1);

namespace Skillet\Laravel\Loop;

use InvalidArgumentException;
use Laravel\Ai\Contracts\Tool as LaravelAiTool;
use Override;
use Skillet\Laravel\Contracts\Tool;
use Skillet\Laravel\UnavailableException;

final class ToolRegistry extends Registry
{
    /**
     * @param iterable<object|string> $tools Tools, the names of registered ones, or classes.
     * @return list<Tool>
     */
    public function resolveAll(iterable $tools): array
    {
        return array_map($this->resolve(...), self::distinct($tools));
    }

    private function resolve(object|string $tool): Tool
    {
        if (is_string($tool)) {
            $registered = $this->byName();
            $isToolClass = class_exists($tool) && method_exists($tool, 'handle');
            $tool =
                $registered[$tool]
                ?? ($isToolClass ? $tool : throw UnavailableException::unknown('Tool', $tool, array_keys($registered)));
        }

        return self::adapt($this->build($tool));
    }

    #[Override]
    protected function configKey(): string
    {
        return 'tools';
    }

    #[Override]
    protected function nameOf(object $instance): string
    {
        return self::adapt($instance)->name();
    }

    private static function adapt(object $tool): Tool
    {
        return match (true) {
            $tool instanceof Tool => $tool,
            $tool instanceof LaravelAiTool => new AdaptedTool($tool),
            default => throw new InvalidArgumentException(
                '['
                . get_debug_type($tool)
                . '] is not a tool. It must implement '
                . Tool::class
                . ' or '
                . LaravelAiTool::class
                . '.',
            ),
        };
    }
}
