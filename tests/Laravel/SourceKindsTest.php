<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel;

use DateTime;
use InvalidArgumentException;
use Skillet\Laravel\Ai\LoadSkill;
use Skillet\Laravel\Contracts\Source;
use Skillet\Laravel\Facades\Skills;
use Skillet\Laravel\FinishReason;
use Skillet\Skill;
use Skillet\Tests\Laravel\Fixtures\Agent;
use Skillet\Tests\Laravel\Fixtures\SkillRow;
use Skillet\Tests\Support\Folder;
use stdClass;

final class SourceKindsTest extends TestCase
{
    private const string MARKDOWN = "---\ndescription: From a row.\n---\nRow body.";

    public function test_a_keyed_array_from_a_closure_is_one_record_unless_it_holds_only_sources(): void
    {
        $folder = resource_path('skills');
        foreach ([
            ['title' => 'Tone', 'body' => $folder],
            ['path' => str($folder)],
            ['tags' => [$folder]],
            ['name' => ['en' => 'tone'], 'folder' => $folder, 'markdown' => str(self::MARKDOWN)],
            collect(['title' => $folder]),
        ] as $fields) {
            foreach ([$fields, static fn() => $fields, static fn() => [$fields]] as $source) {
                $catalog = Skills::catalog([$source]);
                self::assertSame([[], ['record-invalid']], [
                    $catalog->names(),
                    array_column($catalog->diagnostics(), 'code'),
                ]);
            }
        }

        $row = ['name' => 'row', 'markdown' => self::MARKDOWN];
        foreach ([['row' => $row], ['name' => new SkillRow($row)], [3 => $row], ['group' => [$row]]] as $keyed) {
            self::assertSame(['row'], Skills::catalog([static fn() => $keyed])->names());
        }
        self::assertCount(2, Skills::catalog([static fn() => array_filter([null, $folder])]));
        self::assertCount(2, Skills::catalog(['shared' => $folder]));
    }

    public function test_a_source_of_an_unknown_type_is_named(): void
    {
        $this->folder->write(['resources/views/body.blade.php' => 'Body.']);
        foreach ([
            42,
            1.5,
            false,
            STDIN,
            new DateTime(),
            new stdClass(),
            FinishReason::Stop,
            view('body'),
            new Agent(),
        ] as $unknown) {
            foreach ([[$unknown], [static fn() => $unknown]] as $sources) {
                self::assertFails(
                    InvalidArgumentException::class,
                    'type [' . get_debug_type($unknown) . ']',
                    static fn() => Skills::catalog($sources),
                );
            }
        }
    }

    public function test_a_tool_has_a_catalog_and_a_hidden_skills_method_makes_no_agent(): void
    {
        self::assertSame(['refunds', 'shipping'], Skills::catalog(new LoadSkill())->names());
        self::assertFails(
            InvalidArgumentException::class,
            'is not known',
            static fn() => Skills::catalog(new class {
                protected function skills(): array
                {
                    return [];
                }
            }),
        );
    }

    public function test_an_apps_own_source_yields_any_other_and_is_asked_for_each_catalog(): void
    {
        $source = new class implements Source {
            public int $asked = 0;

            public function skills(): iterable
            {
                yield 'resources/skills';
                yield static fn() => new Skill('nested', 'Nested.', 'Body.');
                yield new Skill('asked-' . ++$this->asked, 'Counts.', 'Body.');
            }
        };

        self::assertSame(['asked-1', 'nested', 'refunds', 'shipping'], Skills::catalog([$source])->names());
        self::assertTrue(Skills::catalog($source)->has('asked-2'));
    }

    public function test_a_pattern_is_each_folder_that_it_matches(): void
    {
        $app = new Folder([
            'a[1]/modules/b/skills/same/SKILL.md' => Folder::md('description: Second.'),
            'a[1]/modules/b/skills/tax/SKILL.md' => Folder::md('description: Tax.'),
            'a[1]/modules/a/skills/same/SKILL.md' => Folder::md('description: First.'),
            'a[1]/modules/c/skills' => 'A file.',
        ]);
        $this->app->setBasePath("{$app}/a[1]");

        foreach (['modules/*/skills', base_path('modules/?/skills/'), 'modules/[ab]/skills'] as $pattern) {
            $catalog = Skills::catalog([$pattern]);
            self::assertSame([['same', 'tax'], 'First.'], [$catalog->names(), $catalog->get('same')->description]);
        }
        self::assertSame(['same'], Skills::catalog(['modules/a/skills'])->names());
        self::assertSame(['folder-missing'], array_column(Skills::catalog(['typo/*'])->diagnostics(), 'code'));
    }
}
