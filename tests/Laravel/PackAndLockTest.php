<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel;

use Skillet\Laravel\Facades\Skills;
use Skillet\Skill;
use Skillet\Tests\Support\Folder;

final class PackAndLockTest extends TestCase
{
    public function testPackWritesTheArchiveWhereItIsAskedTo(): void
    {
        $before = getcwd();
        chdir($this->folder->path);
        try {
            foreach ([
                'refunds.skill' => null,
                'dist/refunds.skill' => 'dist/',
                'new/r.zip' => 'new/r.zip',
            ] as $file => $output) {
                self::assertStringNotContainsString('WARN', $this->console('skills:pack', [
                    'name' => 'refunds',
                    '--output' => $output,
                ]));
                self::assertSame(Skills::catalog()->get('refunds')->toArchive(), file_get_contents($file));
            }
        } finally {
            chdir($before);
        }
    }

    public function testPackSaysWhatIsWrong(): void
    {
        $this->skills(['nameless/SKILL.md' => Folder::md('description: Fine.')]);
        $pack = fn(string $name, string $output, int $status): string => $this->console(
            'skills:pack',
            ['name' => $name, '--output' => "{$this->folder}/{$output}"],
            $status,
        );

        self::assertStringContainsString('does not exist', $pack('nope', '', 1));
        self::assertStringContainsString('may refuse it. The frontmatter has no name', $pack('nameless', '', 0));
        self::assertStringContainsString('cannot be written', $pack('refunds', 'nameless.skill/x', 1));
    }

    public function testValidateReportsEachSkillThatHasDrifted(): void
    {
        $this->folder->write(['.agents/skills/my-tool/SKILL.md' => Folder::md("name: My Tool\ndescription: Fine.")]);
        $pins = [
            'My Tool' => Skill::fromDirectory(base_path('.agents/skills/my-tool'))->digest(),
            'refunds' => Skills::catalog()->get('refunds')->digest(),
            'shipping' => Skills::catalog()->get('shipping')->digest(),
        ];
        $lock = [
            'version' => 2,
            'skills' => array_map(static fn(string $hash): array => ['computedHash' => $hash], $pins),
        ];
        self::assertSame([], $this->findings(json_encode($lock)));

        $this->skills(['refunds/policy.md' => 'Sixty days.']);
        $this->folder->write(['.agents/skills/my-tool/.hidden' => ''])->remove('resources/skills/shipping');

        self::assertSame(
            [
                'lock-drift: Skill [My Tool] has changed since skills-lock.json was written.',
                'lock-drift: Skill [refunds] has changed since skills-lock.json was written.',
                'lock-drift: Skill [shipping] is in skills-lock.json, but is not installed.',
            ],
            $this->findings(json_encode($lock)),
        );
        $this->console('skills:validate', ['--strict' => true], 1);
    }

    public function testALockFileThatCannotBeCheckedSaysSo(): void
    {
        foreach ([
            '<<<<<<< HEAD',
            '7',
            '{"version": 1, "skills": {}}',
            '{"version": 2, "skills": {"refunds": 7}}',
        ] as $lock) {
            self::assertStringStartsWith('lock-unusable: ', implode('', $this->findings($lock)));
        }
    }

    private function findings(string $lock): array
    {
        $this->folder->write(['skills-lock.json' => $lock]);
        $report = json_decode($this->console('skills:validate', ['--format' => 'json']));

        return array_map(static fn(object $found): string => "{$found->code}: {$found->cause}", $report->diagnostics);
    }
}
