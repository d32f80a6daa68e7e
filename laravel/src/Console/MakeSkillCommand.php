<?php

declare(strict_types=1);

namespace Skillet\Laravel\Console;

use Illuminate\Contracts\Console\PromptsForMissingInput;
use Illuminate\Support\Facades\File;
use Illuminate\Support\Str;
use InvalidArgumentException;
use Override;
use Skillet\Diagnostic;
use Skillet\Laravel\Catalog\Catalogs;
use Skillet\Laravel\Sources\SourceList;
use Skillet\Laravel\Support\Json;
use Skillet\Laravel\Support\Settings;
use Skillet\Skill;
use Symfony\Component\Console\Attribute\AsCommand;

#[AsCommand(name: 'make:skill')]
final class MakeSkillCommand extends SkillsCommand implements PromptsForMissingInput
{
    /** @var string */
    protected $signature = 'make:skill
        {name : The name of the skill, such as refund-policy}
        {--description= : What the skill does, and when to use it}' . self::AGENT_OPTION;

    /** @var string */
    protected $description = 'Create a skill in the first skills folder';

    #[Override]
    protected function perform(): int
    {
        $name = self::skillName($this->text('name'));
        $markdown = $this->markdown($name);
        $triggers = strtr(File::get(Stubs::path('triggers')), ['{{ words }}' => str_replace('-', ' ', $name)]);
        $problems = array_filter(
            Skill::parse($markdown, $name)->validate(),
            static fn(Diagnostic $found): bool => $found->severity === 'error',
        );
        if ($problems !== []) {
            throw new InvalidArgumentException(implode(' ', array_column($problems, 'message')));
        }

        $sources = $this->sources()->resolve();
        $parent = $this->parentAmong($sources);
        $folder = rtrim($parent, '/') . "/{$name}";
        $existing = Catalogs::whole(SourceList::of($sources))->get($name);
        if ($existing !== null || file_exists($folder) || is_link($folder)) {
            throw new InvalidArgumentException(
                "Skill [{$name}] already exists: " . ($existing === null ? $folder : $existing->path ?? 'in memory'),
            );
        }

        // Creating the folder fails if it has appeared since, so nothing is ever overwritten.
        File::makeDirectory($folder, recursive: true);
        File::put("{$folder}/SKILL.md", $markdown);
        File::makeDirectory("{$folder}/evals");
        File::put("{$folder}/evals/triggers.json", $triggers);
        $this->components->info('Skill [' . Terminal::escape("{$folder}/SKILL.md") . '] created successfully.');

        return self::SUCCESS;
    }

    /** RefundPolicy, "Refund policy" and refund_policy are all refund-policy. */
    public static function skillName(string $typed): string
    {
        if (preg_match('/^[\pL\pN][\pL\pM\pN _-]*$/Du', $typed) !== 1) {
            throw new InvalidArgumentException("The name [{$typed}] may hold only letters, digits and hyphens.");
        }
        $words = preg_split(
            '/[ _-]+|(?<=[\p{Ll}\pN])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u',
            $typed,
            flags: PREG_SPLIT_NO_EMPTY,
        );

        return Str::lower(implode('-', (array) $words));
    }

    /**
     * A configured folder before one that sourcesUsing() puts first, which is often locked or a tenant's.
     * Never a pattern that matches nothing, nor a package's folder.
     *
     * @param list<mixed> $sources
     */
    private function parentAmong(array $sources): string
    {
        $folders = array_filter(
            $sources,
            static fn(mixed $source): bool => (
                is_string($source)
                && !str_contains($source, '*')
                && !str_starts_with($source, base_path('vendor/'))
            ),
        );
        $configured = $this->option('agent') === null
            ? SourceList::of(array_filter(Settings::list('paths'), is_string(...)))->resolve()
            : [];

        return (string) (
            [...array_intersect($configured, $folders), ...$folders][0] ?? throw new InvalidArgumentException(
                'There is no skills folder among the sources to create it in.',
            )
        );
    }

    private function markdown(string $name): string
    {
        $description = $this->option('description');
        $description = is_string($description)
            ? Str::squish(mb_scrub($description))
            : 'Say what this skill does, and when the model should use it.';

        // A JSON string is a YAML string too. A name needs quotes only where YAML would read a number, a boolean or null.
        $needsQuotes = preg_match('/^(\d|(true|false|null|yes|no|on|off|y|n)$)/', $name) === 1;

        return strtr(File::get(Stubs::path('skill')), [
            '{{ name }}' => $needsQuotes ? Json::encode($name) : $name,
            '{{ description }}' => Json::encode(Terminal::line($description)),
            '{{ title }}' => Str::ucfirst(str_replace('-', ' ', $name)),
        ]);
    }
}
