<?php

declare(strict_types=1);

namespace Skillet\Benches;

use Closure;
use Illuminate\Contracts\Console\Kernel;
use Illuminate\JsonSchema\JsonSchemaTypeFactory;
use Illuminate\Support\Facades\Artisan;
use Laravel\Ai\Tools\Request;
use Skillet\Laravel\Catalog\Catalogs;
use Skillet\Laravel\Facades\Skills;
use Skillet\Laravel\ToolCall;
use Skillet\Skill;
use Skillet\SkillCatalog;
use Skillet\Tests\Laravel\Fixtures\Agent;
use Skillet\Tests\Support\App;
use Skillet\Tests\Support\Folder;
use Symfony\Component\Console\Output\BufferedOutput;

/** The Laravel package in a booted app, with a warm cache and every file checked. No model is asked. */
final readonly class LaravelBench
{
    private const array SIZES = [10, 100, 2000];
    private const array LOAD = ['name' => 'bench-skill'];
    private const array READ = ['name' => 'bench-skill', 'path' => 'notes.md'];

    public function __construct(
        private Sample $sample,
    ) {}

    public function run(): void
    {
        $app = new Folder([
            ...App::FILES,
            'own/bench-skill/SKILL.md' => Folder::md("name: bench-skill\ndescription: The one that is loaded.", str_repeat(
                "A step.\n",
                400,
            )),
            'own/bench-skill/notes.md' => str_repeat("A note.\n", 400),
        ]);
        App::in($app->path)->make(Kernel::class)->bootstrap();
        SkillCatalog::clearCache();

        $columns = array_map(fn(int $size): array => array_map(
            Report::time(...),
            $this->time($size, "{$app}/own"),
        ), self::SIZES);
        Report::columns(['Laravel', ...Report::sizes(self::SIZES)], $columns);
        Report::columns(['Laravel, with revalidate_freq=60', ...Report::sizes(self::SIZES)], array_map(
            fn(int $size): array => $this->mix($size, "{$app}/own"),
            self::SIZES,
        ));
    }

    /** @return array<string, string> */
    private function mix(int $size, string $own): array
    {
        $folder = $this->sample->folder($size);
        $disabled = [$this->sample->records(1)[0]['name']];
        $prompt = static fn(Closure $sources, array $disabled): Closure => static function () use (
            $sources,
            $disabled,
        ): string {
            config()->set('skills.disabled', $disabled);

            return Catalogs::tool(Skills::catalog($sources()))->description();
        };
        $mixed = static fn(): array => [$folder, $own, new Skill('inline', 'Built for each prompt.', 'A step.')];
        $trusting = ['skillet.revalidate_freq' => '60'];
        $times = (new Race())->add('One folder', $prompt(static fn(): array => [$folder], []), $trusting)->add(
            'Two folders, an inline skill and one disabled',
            $prompt($mixed, $disabled),
            $trusting,
        )->run(0.6);
        config(['skills.disabled' => []]);

        return [
            ...array_map(Report::time(...), $times),
            'The second over the first' => Report::number(end($times) / reset($times)) . '×',
        ];
    }

    /** @return array<string, float> */
    private function time(int $size, string $own): array
    {
        $folder = $this->sample->folder($size);
        config(['skills.paths' => [$folder, $own]]);
        $skills = array_map(static fn(array $record): Skill => Skill::parse(
            $record['markdown'],
        ), $this->sample->records($size));
        $inline = static fn(): array => array_map(
            static fn(Skill $skill): Skill => new Skill($skill->name, $skill->description, $skill->instructions),
            $skills,
        );
        $command = static fn(string $name): Closure => static fn(): int => Artisan::call(
            $name,
            [],
            new BufferedOutput(),
        );

        return array_map(Race::alone(...), [
            "The baseline's catalog alone, for scale" => static fn(): string => PhpLoader::baseline($folder),
            'Skills::catalog() and its description' => static fn(): string => Catalogs::tool(
                Skills::catalog(),
            )->description(),
            'The same from a closure that builds inline skills' =>
                static fn(): string => Catalogs::tool(Skills::catalog([$inline]))->description(),
            'A laravel/ai prompt: three steps, a load, a read' => static fn(): array => self::agentPrompt([
                $folder,
                $own,
            ]),
            'A conversation: the same, and its history' => self::conversation(...),
            'Restoring that history' => self::restoring(self::conversation()),
            'skills:validate' => $command('skills:validate'),
            'skills:list' => $command('skills:list'),
        ]);
    }

    /** @param list<string> $sources */
    private static function agentPrompt(array $sources): array
    {
        $agent = new Agent($sources);
        [$tool] = $agent->toolsForPrompt();
        $agent->begin([$tool]);
        $schema = new JsonSchemaTypeFactory();

        return array_map(static fn(?array $call): array => [
            $tool->description(),
            $schema->object($tool->schema($schema))->toArray(),
            $call === null ? null : $tool->handle(new Request($call)),
        ], [self::LOAD, self::READ, null]);
    }

    private static function conversation(): array
    {
        Skills::fake([new ToolCall('LoadSkill', self::LOAD), new ToolCall('LoadSkill', self::READ), 'Done.']);
        $conversation = Skills::conversation('Be brief.');
        $conversation->prompt('Go.');

        return $conversation->history();
    }

    private static function restoring(array $history): Closure
    {
        return static fn(): object => Skills::conversation(history: $history);
    }
}
