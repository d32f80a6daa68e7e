<?php

declare(strict_types=1);

namespace Skillet\Laravel\Scripts;

use InvalidArgumentException;
use Skillet\Laravel\Catalog\Catalogs;
use Skillet\Laravel\Catalog\Disabled;
use Skillet\Laravel\Loop\RunScope;
use Skillet\Laravel\Sources\SourceList;
use Skillet\Laravel\Support\Settings;
use Skillet\Skill;
use Skillet\SkillCatalog;

/**
 * The skills whose scripts a model may run at this moment: listed by the app, enabled, and not hidden from it.
 *
 * @internal
 */
final readonly class ListedSkills
{
    private SkillCatalog $catalog;

    /**
     * @param array<string|int|Skill> $listed
     * @param SourceList|null $sources Where names are looked up if the run has no skills. Null is the default sources.
     */
    public function __construct(array $listed, ?RunScope $scope, ?SourceList $sources)
    {
        $atHand = $scope?->skills();
        $names = Settings::names($listed);
        $skills = array_filter($listed, static fn(mixed $skill): bool => $skill instanceof Skill);
        if ($names !== []) {
            $catalog = $atHand->catalog ?? Catalogs::enabled($sources ?? SourceList::of(null));
            $skills = [...array_values($skills), ...array_filter(array_map($catalog->get(...), $names))];
        }
        $visible = array_filter(
            $skills,
            static fn(Skill $skill): bool => $skill->isModelInvocable()
            || in_array($skill->name, $atHand->invoked ?? [], strict: true),
        );

        $this->catalog = ($scope?->disabled() ?? new Disabled())->removeFrom(Catalogs::whole(
            SourceList::of(array_values($visible)),
            requireDescription: false,
        ));
    }

    public function describe(): string
    {
        $names = implode(', ', $this->catalog->names());

        return $names === '' ? 'No skill may run scripts now.' : "Only these skills may run scripts: {$names}.";
    }

    /**
     * @param array<mixed> $arguments From the model.
     * @return string For the model.
     */
    public function run(array $arguments, Workspace $workspace): string
    {
        $reply = Catalogs::tool($this->catalog)
            ->withFilesOf($this->catalog->names())
            ->locate((string) filter_var($arguments['name'] ?? ''), (string) filter_var($arguments['path'] ?? ''));
        // A path may lead to another skill, but only to one of this catalog.
        $skill = $reply->kind === 'file' ? $this->catalog->get((string) $reply->skill) : null;
        if ($skill === null) {
            return 'No script ran. ' . ($reply->code === 'skill-missing' ? $this->describe() : $reply->text);
        }
        try {
            $command = Command::of($skill, (string) $reply->path, $arguments['args'] ?? []);
        } catch (InvalidArgumentException $refusal) {
            return "No script ran. {$refusal->getMessage()}";
        }

        return $reply->notice . Outcome::describe(app(Runner::class)->execute($skill, $command, $workspace));
    }
}
