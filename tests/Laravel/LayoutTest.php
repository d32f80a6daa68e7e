<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel;

use PhpToken;
use PHPUnit\Framework\TestCase;
use Symfony\Component\Finder\Finder;

/** Imports run one way. */
final class LayoutTest extends TestCase
{
    private const string PREFIX = 'Skillet\Laravel\\';

    /** From the bottom up. Those on one level may not import each other. */
    private const array LEVELS = [
        ['values'],
        ['Contracts', 'Events', 'Support'],
        ['Sources'],
        ['Catalog'],
        ['Messages'],
        ['Models'],
        ['Loop'],
        ['Conversations', 'Procedures', 'Scripts', 'Mcp', 'Evals', 'Ai', 'Rules'],
        ['Testing'],
        ['SkillManager'],
        ['Facades'],
        ['Console'],
        ['SkilletServiceProvider'],
    ];

    /** What one feature may know of another: the classes that an app uses too. */
    private const array DOORS = [
        'Procedures' => ['Conversation'],
        'Ai' => ['Procedures\Procedure', 'Procedures\RunSkill', 'Scripts\RunScript', 'Scripts\Workspace'],
    ];

    private static function part(string $class): string
    {
        return match (true) {
            str_contains($class, '\\') => strtok($class, '\\'),
            in_array($class, ['Conversation', 'Stream'], strict: true) => 'Conversations',
            in_array($class, ['SkillManager', 'SkilletServiceProvider'], strict: true) => $class,
            default => 'values',
        };
    }

    private static function level(string $class): int
    {
        return (int) collect(self::LEVELS)->search(static fn($parts) => in_array(
            self::part($class),
            $parts,
            strict: true,
        ));
    }

    public function test_each_folder_imports_only_from_below(): void
    {
        $wrong = [];
        $imports = 0;
        foreach (Finder::create()->in(__DIR__ . '/../../laravel/src')->name('*.php') as $file) {
            $class = strtr(substr($file->getRelativePathname(), 0, -4), '/', '\\');
            self::assertContains(self::part($class), array_merge(...self::LEVELS));
            foreach (self::imports($file->getContents()) as $import) {
                $imports++;
                $isAllowed =
                    self::part($import) === self::part($class)
                    || self::level($import) < self::level($class)
                    || in_array($import, self::DOORS[self::part($class)] ?? [], strict: true)
                    // A contract may name the types in its signatures.
                    || self::part($class) === 'Contracts';
                $wrong[] = $isAllowed ? null : "{$class} imports {$import}";
            }
        }

        self::assertSame([], array_values(array_filter($wrong)));
        self::assertGreaterThan(100, $imports);
    }

    private static function imports(string $source): array
    {
        $names = array_filter(
            PhpToken::tokenize(preg_replace('/^namespace .*/m', '', $source)),
            static fn($name) => $name->is([T_NAME_QUALIFIED, T_NAME_FULLY_QUALIFIED]),
        );

        return collect($names)
            ->map(static fn($name) => ltrim($name->text, '\\'))
            ->filter(static fn($name) => str_starts_with($name, self::PREFIX))
            ->map(static fn($name) => substr($name, strlen(self::PREFIX)))
            ->all();
    }
}
