<?php

declare(strict_types=1);

namespace Skillet\Tests\Extension;

use Skillet\Tests\Support\Folder;
use Skillet\Tests\Support\Php;

/** Permissions and open_basedir. */
final class AccessTest extends TestCase
{
    public function testUnreadableFilesAndFoldersAreDiagnostics(): void
    {
        foreach (['file', 'folder', 'ok'] as $name) {
            $this->folder->write(["skills/{$name}/SKILL.md" => self::FINE]);
        }
        $this->folder->write(['skills/ok/n.md' => 'Note.', 'closed/a/SKILL.md' => self::FINE]);
        array_map(fn($path) => chmod("{$this->folder}/{$path}", 0), [
            'skills/file/SKILL.md',
            'skills/folder',
            'skills/ok/n.md',
            'closed',
        ]);
        Folder::settle();

        // Root may read anything, and what it has cached must not pass to the user that it becomes.
        $output = Php::run(
            <<<'PHP'
                chdir($argv[1]);
                new SkillCatalog(['skills', 'closed']);
                posix_geteuid() === 0 && posix_setuid(65534);
                $catalog = new SkillCatalog(['skills', 'closed']);
                foreach ($catalog->diagnostics() as $found) {
                    echo $found->code, ' ', substr($found->path, strlen($argv[1])), "\n";
                }
                echo implode(',', $catalog->names()), "\n", (new LoadSkill($catalog))->handle(['name' => 'ok', 'path' => 'n.md']);
                PHP,
            [$this->folder],
        );

        self::assertStringStartsWith(
            "unreadable /skills/file/SKILL.md\nunreadable /skills/folder\nunreadable /closed\nok\nFile [n.md] cannot be read. The file cannot be read: Permission denied",
            $output,
        );
    }

    public function testOpenBasedirHoldsForCachedSkillsToo(): void
    {
        $this->folder->write([
            'outside/x/SKILL.md' => Folder::md('description: SECRET', 'SECRET'),
            'outside/x/n.md' => 'SECRET',
            'app/ok/SKILL.md' => self::FINE,
            'app/folder' => ['link' => '../outside/x'],
            'app/file/SKILL.md' => ['link' => '../../outside/x/SKILL.md'],
        ]);
        Folder::settle();

        $output = Php::run(<<<'PHP'
            $sources = ["$argv[1]/app", "$argv[1]/outside"];
            $before = new SkillCatalog($sources, followLinks: true);
            foreach ([$argv[1], "$argv[1]/app"] as $allowed) {
                ini_set('open_basedir', $allowed);
                $catalog = new SkillCatalog($sources, followLinks: true);
                echo implode(',', $catalog->names()), ' ', count($catalog->search('secret')), "\n";
            }
            echo implode(',', array_column($catalog->diagnostics(), 'code')), "\n";
            $tool = new LoadSkill($before);
            echo $tool->handle(['name' => 'file']), "\n", $tool->handle(['name' => 'x', 'path' => 'n.md']), "\n";
            echo count((new Skill('a', 'Fine.', '', path: "$argv[1]/outside/x"))->files()), "\n";
            try {
                Skill::fromDirectory("$argv[1]/outside/x");
            } catch (SkillException $refusal) {
                echo $refusal->diagnostic->code;
            }
            PHP, [$this->folder], ['skillet.revalidate_freq' => 60]);

        self::assertSame(<<<'TEXT'
            file,folder,ok,x 3
            ok 0
            open-basedir,open-basedir,open-basedir
            Skill [file] cannot be read. It is outside open_basedir.
            Skill [x] cannot be read. It is outside open_basedir.
            0
            open-basedir
            TEXT, $output);
    }
}
