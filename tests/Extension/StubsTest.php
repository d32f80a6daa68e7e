<?php

declare(strict_types=1);

namespace Skillet\Tests\Extension;

use Reflection;
use ReflectionClass;
use ReflectionExtension;
use ReflectionMethod;

/** php-stubs/ says what the extension declares. */
final class StubsTest extends TestCase
{
    public function testEachClassMatchesItsStub(): void
    {
        $stubs = glob(__DIR__ . '/../../php-stubs/*.php');
        foreach ($stubs as $stub) {
            $this->folder->write([
                basename($stub) => str_replace(
                    'namespace Skillet;',
                    'namespace Stub\Skillet;',
                    file_get_contents($stub),
                ),
            ]);
            require "{$this->folder}/" . basename($stub);
        }
        $classes = (new ReflectionExtension('skillet'))->getClassNames();

        self::assertCount(count($stubs), $classes);
        foreach ($classes as $class) {
            self::assertSame(self::outline("Stub\\{$class}"), self::outline($class), $class);
        }
    }

    private static function outline(string $name): array
    {
        $class = new ReflectionClass($name);
        $is_own = static fn($member) => $member->isPublic() && $member->class === $class->name;
        $modifiers = static fn($member) => implode(' ', Reflection::getModifierNames($member->getModifiers() & 0xFF));
        $lines = [
            "{$modifiers($class)} extends " . get_parent_class($name),
            ...$class->getInterfaceNames(),
            ...array_map(
                static fn($property) => "{$modifiers($property)} {$property->getType()} \${$property->name}",
                array_filter($class->getProperties(), $is_own),
            ),
            ...array_map(
                static fn($method) => $modifiers($method) . self::signature($method),
                array_filter($class->getMethods(), $is_own),
            ),
        ];

        return collect($lines)
            ->map(static fn($line) => str_replace('Stub\\', '', $line))
            ->sort()
            ->values()
            ->all();
    }

    private static function signature(ReflectionMethod $method): string
    {
        $parameters = array_map(
            static fn($one) => (
                "{$one->getType()} \${$one->name}"
                . ($one->isOptional() ? ' = ' . json_encode($one->getDefaultValue()) : '')
            ),
            $method->getParameters(),
        );

        return " {$method->name}(" . implode(', ', $parameters) . "): {$method->getReturnType()}";
    }
}
