<?php

declare(strict_types=1);

namespace Skillet\Laravel\Facades;

use Illuminate\Support\Facades\Facade;
use Override;
use SensitiveParameter;
use Skillet\Laravel\SkillManager;

/**
 * @method static \Skillet\SkillCatalog catalog(iterable<mixed>|object|null $sources = null)
 * @method static void sourcesUsing(\Closure $sources)
 * @method static \Skillet\Laravel\Contracts\Source defaults()
 * @method static void runAsTenantUsing(\Closure $runner)
 * @method static \Skillet\Laravel\Sources\Disk disk(string|\Illuminate\Contracts\Filesystem\Filesystem $disk, string $prefix = '')
 * @method static \Skillet\Laravel\Sources\Packages packages(array<string> $names)
 * @method static \Skillet\Laravel\Scripts\ScriptResult script(string|\Skillet\Skill $skill, string $path, array<string> $args = [], \Skillet\Laravel\Scripts\Workspace|null $workspace = null)
 * @method static \Illuminate\Routing\Route mcp(string $uri, string|null $agent = null)
 * @method static \Skillet\Laravel\Conversation conversation(string $instructions = '', iterable<mixed>|object|null $skills = null, array<string|int> $disabled = [], array<string|int> $preload = [], iterable<object|string> $tools = [], array<mixed> $values = [], array<array<mixed>> $agents = [], string|\Skillet\Laravel\Contracts\Model|null $model = null, bool $requireDescription = true, array<mixed> $history = [], array<string, mixed> $options = [], array<string, string> $headers = [])
 * @method static \Skillet\Laravel\Contracts\Model model(string $url, string $name, string|null $key = null, array<string, mixed> $options = [], array<string, string> $headers = [])
 * @method static void tools(array<object|string> $tools)
 * @method static void procedures(array<class-string> $classes)
 * @method static \Skillet\Laravel\Procedures\Procedure procedure(string|\Skillet\Skill $skill, array<object|string> $tools = [])
 * @method static \Skillet\Laravel\Testing\FakeModel fake(array<mixed> $replies)
 * @method static void assertLoaded(string $name)
 * @method static void assertNotLoaded(string $name)
 *
 * @see SkillManager
 */
final class Skills extends Facade
{
    /**
     * The arguments may hold a key, which Laravel's own method would leave in an exception's trace.
     *
     * @param string $method
     * @param array<mixed> $args
     * @mago-expect analysis:string-member-selector,mixed-method-access
     */
    #[Override]
    public static function __callStatic(mixed $method, #[SensitiveParameter] mixed $args): mixed
    {
        return self::getFacadeRoot()->{$method}(...$args);
    }

    #[Override]
    protected static function getFacadeAccessor(): string
    {
        return SkillManager::class;
    }
}
