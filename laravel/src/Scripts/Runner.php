<?php

declare(strict_types=1);

namespace Skillet\Laravel\Scripts;

use Skillet\Laravel\Catalog\Catalogs;
use Skillet\Laravel\Catalog\Disabled;
use Skillet\Laravel\Contracts\Sandbox;
use Skillet\Laravel\Sources\SourceList;
use Skillet\Laravel\UnavailableException;
use Skillet\Skill;
use Throwable;

/** What stands behind Skills::script(). */
final readonly class Runner
{
    /** @param array<mixed> $args */
    public function run(string|Skill $skill, string $path, array $args = [], ?Workspace $workspace = null): ScriptResult
    {
        $name = is_string($skill) ? $skill : $skill->name;
        if ((new Disabled())->has($name)) {
            throw UnavailableException::disabled($name);
        }
        $catalog = is_string($skill)
            ? Catalogs::enabled(SourceList::of(null))
            : Catalogs::whole(SourceList::of([$skill]), requireDescription: false);
        $skill = $catalog->get($name) ?? throw UnavailableException::unknown('Skill', $name, $catalog->names());

        // The app may run a script of a skill that is hidden from models.
        $reply = Catalogs::tool($catalog->only([$name]))
            ->withFilesOf([$name])
            ->locate($name, $path);
        if ($reply->kind !== 'file') {
            throw new UnavailableException($reply->text);
        }

        return $this->execute($skill, Command::of($skill, (string) $reply->path, $args), $workspace ?? new Workspace());
    }

    /**
     * @internal
     * @param list<string> $command
     */
    public function execute(Skill $skill, array $command, Workspace $workspace): ScriptResult
    {
        return app(Sandbox::class)->run(new Script($skill, $command, $workspace, Limits::configured()));
    }

    /** For `artisan about`. */
    public function status(): string
    {
        try {
            $sandbox = app(Sandbox::class);
            $sandbox->check();

            return 'can run, in ' . class_basename($sandbox);
        } catch (Throwable $failure) {
            return $failure->getMessage();
        }
    }
}
