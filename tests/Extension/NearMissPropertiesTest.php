<?php

declare(strict_types=1);

namespace Skillet\Tests\Extension;

use Random\Engine\Mt19937;
use Random\Randomizer;
use Skillet\LoadSkill;
use Skillet\SkillCatalog;
use Skillet\Tests\Support\Folder;

/** Seeded properties of matching, over random skills and random calls. */
final class NearMissPropertiesTest extends TestCase
{
    private const array FILES = ['n.md', 'N.md', 'd/n.md', 'd/e/m.txt', 'e/m.md', 'b/n.md', 'hid/n.md', 'd/evals/n.md'];
    private const array WITHHELD = ['.env', '.git/n.md', 'd/auth.json', 'evals/n.md', 'n.md.bak', 'node_modules/m.md'];
    private const array NAMES = [
        'a',
        'a',
        'a',
        'b',
        'A',
        'p:b',
        'hid',
        'HID',
        'hidd',
        'p:off',
        'off',
        'a/n',
        'hid/n.md',
    ];
    private const array STEPS = [
        ...['..', '..', '..', '.', '', 'a', 'b', 'B', 'hid', 'off', 'd', 'e', 'skills', '{baseDir}', '%2e%2e', 'out'],
        ...['evals', 'EVALS', '.git', 'node_modules', 'n.md', 'n.md', 'n', 'm', 'M.md#x', 'SKILL.md', 'n.md#part=1'],
        ...['.env', '.ENV', '%2Eenv', 'auth', 'auth.json', 'n.md.bak', 'link.md', 'link'],
    ];

    private Randomizer $random;

    protected function setUp(): void
    {
        parent::setUp();
        $this->random = new Randomizer(new Mt19937(1));
    }

    public function testMatchingReachesAndRevealsNothingThatAnExactCallCouldNot(): void
    {
        $nearMisses = 0;
        foreach (range(1, 8) as $round) {
            $public = $this->publicTree();
            $this->folder->write(
                self::below("{$round}/bare", $public) + self::below("{$round}/full", $public + self::secrets()),
            );
            $bare = new LoadSkill(new SkillCatalog(["{$this->folder}/{$round}/bare/skills"]));
            $full = new LoadSkill((new SkillCatalog(["{$this->folder}/{$round}/full/skills"]))->except(['off']));

            foreach (range(1, 1500) as $_) {
                $call = ['name' => $this->pick(self::NAMES), 'path' => $this->path()];
                $reply = $full->call($call);
                self::assertSame((array) $bare->call($call), (array) $reply, json_encode($call));
                if ($reply->kind !== 'refusal' && $reply->notice !== '') {
                    $exact = $full->call(['name' => $reply->skill, 'path' => $reply->path]);
                    self::assertSame($reply->notice . $exact->text, $reply->text, json_encode($call));
                    $nearMisses++;
                }
            }
        }

        self::assertGreaterThan(500, $nearMisses);
    }

    public function testTheValidatorAndTheToolAgreeOnLinks(): void
    {
        $links = array_map($this->path(...), range(1, 3000));
        // Those that the validator takes for a host's path or a template's placeholder are not its to judge.
        $links = array_values(preg_grep('~^/|^$|\{|#part~', $links, PREG_GREP_INVERT));
        $body = implode("\n", array_map(static fn($link) => "[x](<{$link}>)", $links));
        $this->folder->write(['skills/a/SKILL.md' => Folder::md('description: Fine.', $body)]
        + $this->publicTree()
        + self::secrets());
        $tool = new LoadSkill($catalog = $this->catalog());

        $refused = array_filter(
            $links,
            static fn($link) => !in_array(
                $tool->call(['name' => 'a', 'path' => $link])->code,
                [null, 'path-is-folder'],
                strict: true,
            ),
        );
        $warned = [];
        foreach ($catalog->only(['a'])->validate() as $found) {
            if ($found->code === 'file-missing') {
                $warned[$found->line - 4] = $links[$found->line - 4];
            }
        }

        self::assertSame($refused, $warned);
        self::assertGreaterThan(200, min(count($refused), count($links) - count($refused)));
    }

    private function pick(array $items): string
    {
        return $items[$this->random->getInt(0, count($items) - 1)];
    }

    private function path(): string
    {
        return implode('/', array_map(fn() => $this->pick(self::STEPS), range(1, $this->random->getInt(1, 3))));
    }

    private function publicTree(): array
    {
        $tree = [];
        foreach (['a', 'b'] as $skill) {
            $tree["skills/{$skill}/SKILL.md"] = self::FINE;
            foreach (array_slice($this->random->shuffleArray(self::FILES), 0, 5) as $path) {
                $tree["skills/{$skill}/{$path}"] = "{$skill} has {$path}";
            }
        }

        return $tree;
    }

    private static function secrets(): array
    {
        return [
            ...self::below('skills/a', array_fill_keys(self::WITHHELD, 'SECRET')),
            ...array_fill_keys(['skills/hid/n.md', 'skills/off/n.md', 'skills/out/n.md', 'n.md'], 'SECRET'),
            'skills/hid/SKILL.md' => Folder::md("description: SECRET\ndisable-model-invocation: true"),
            'skills/off/SKILL.md' => Folder::md('description: SECRET'),
            'skills/a/link.md' => ['link' => 'd/auth.json'],
            'skills/a/link' => ['link' => 'evals'],
        ];
    }

    private static function below(string $folder, array $tree): array
    {
        return array_combine(array_map(static fn($path) => "{$folder}/{$path}", array_keys($tree)), $tree);
    }
}
