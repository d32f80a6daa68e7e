<?php

declare(strict_types=1);

namespace Skillet\Tests\Extension;

use PHPUnit\Framework\Attributes\DataProvider;
use Skillet\Tests\Support\Folder;
use Skillet\Tests\Support\Php;

/** Each limit, from both sides, in a process with capped memory and processor time. */
final class LimitsTest extends TestCase
{
    use EveryKindOfSource;

    private const string USE_EVERYTHING = <<<'PHP'
        $catalog = new SkillCatalog([$argv[1]]);
        foreach ($catalog as $skill) {
            $skill->frontmatter();
            $skill->render();
            $skill->renderWith('a b');
            $skill->validate();
        }
        $catalog->search('x');
        echo implode(',', $catalog->names()), ' ', implode(',', array_column($catalog->newlyLeftOut(), 'code'));
        PHP;

    public static function files(): array
    {
        $with = static fn($fields) => static fn() => Folder::md("description: Fine.\n{$fields}");
        $body = static fn($unit) => static fn() => self::FINE . str_repeat($unit, intdiv(1_000_000, strlen($unit)));
        $laughs = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n";
        foreach (range(1, 20) as $level) {
            $laughs .= "a{$level}: &a{$level} [" . str_repeat('*a' . ($level - 1) . ', ', 9) . "]\n";
        }

        return [
            'file of 1 MiB' => [static fn() => str_pad(self::FINE, 1 << 20, 'x'), null],
            'file past 1 MiB' => [static fn() => str_pad(self::FINE, (1 << 20) + 1, 'x'), 'skill-too-large'],
            'frontmatter of 64 KiB' => [$with('n: ' . str_repeat('x', 65_500)), null],
            'frontmatter past 64 KiB' => [$with('n: ' . str_repeat('x', 65_536)), 'frontmatter-too-large'],
            'depth 64' => [$with('n: ' . str_repeat('[', 63) . str_repeat(']', 63)), null],
            'depth 65' => [$with('n: ' . str_repeat('[', 64) . str_repeat(']', 64)), 'yaml-too-deep'],
            'brackets without end' => [$with('n: ' . str_repeat('[', 60_000)), 'yaml-too-deep'],
            'lists without end' => [$with("n:\n" . str_repeat('- ', 30_000)), 'yaml-too-deep'],
            'aliases of aliases' => [$with($laughs), 'yaml-alias-limit'],
            'aliases of a long text' => [
                $with('a: &a ' . str_repeat('x', 30_000) . "\nb: [" . str_repeat('*a,', 9000) . ']'),
                'yaml-alias-limit',
            ],
            'thousands of invalid fields' => [$with(str_repeat("a: \"\n", 12_000)), null],
            'body of brackets' => [$body('[]('), null],
            'body of quotes' => [$body('>'), null],
            'body of links' => [$body("[a](b)\n"), null],
            'body of tags' => [$body('< '), null],
            'body of bare tags' => [$body('<'), null],
            'body of placeholders' => [$body('$ARGUMENTS[1]$1'), null],
            'body of flags' => [$body("🏴\u{E0067}"), null],
            'body of links through names' => [$body('[a](../b/c/a/skills/d/e/f#g) '), null],
            'body of fences' => [$body("---\n"), null],
            'comments without end' => [static fn() => str_repeat('<!-- -->', 100_000), 'frontmatter-missing'],
        ];
    }

    #[DataProvider('files')]
    public function testFile(\Closure $file, ?string $refusal): void
    {
        $this->folder->write(['a/SKILL.md' => $file(), 'ok/SKILL.md' => self::FINE]);

        self::assertSame(
            $refusal === null ? 'a,ok ' : "ok {$refusal}",
            Php::run(self::USE_EVERYTHING, [$this->folder]),
        );
    }

    public function testHugeFilesAreNeverRead(): void
    {
        $this->folder->write(['a/SKILL.md' => self::FINE, 'ok/SKILL.md' => self::FINE, 'ok/big.md' => '']);
        ftruncate(fopen("{$this->folder}/a/SKILL.md", 'r+'), 8 << 30);
        ftruncate(fopen("{$this->folder}/ok/big.md", 'r+'), 8 << 30);

        self::assertSame('ok skill-too-large', Php::run(self::USE_EVERYTHING, [$this->folder]));
    }

    public function testNoReadOrRenderingGoesPastTheLimitOfWhatIsHeldWhole(): void
    {
        $this->folder->write(['a/SKILL.md' => self::FINE, 'a/big.md' => str_repeat('x', 10_000)]);
        ftruncate(fopen("{$this->folder}/a/big.md", 'r+'), 5 << 30);

        self::assertSame('file-too-large render-too-large render-too-large', Php::run(
            <<<'PHP'
                echo (new LoadSkill(new SkillCatalog([$argv[1]]), maxBytes: PHP_INT_MAX))->call(['name' => 'a', 'path' => 'big.md'])->code;
                foreach ([4000 => 'x', 60 => "\e"] as $times => $letter) {
                    try {
                        (new Skill('a', 'Fine.', str_repeat('$ARGUMENTS ', $times)))->renderWith(str_repeat($letter, 1 << 20));
                    } catch (SkillException $error) {
                        echo ' ', $error->diagnostic->code;
                    }
                }
                PHP,
            [$this->folder],
        ));
    }

    public function testManyFilesOfOneNameAndManyLinksToThem(): void
    {
        self::assertSame('20000', Php::run(<<<'PHP'
            $files = array_fill_keys(array_map(fn($n) => "{$n}/n.md", range(1, 100_000)), 'Note.');
            $body = implode(array_map(fn($n) => "[a]({$n}/N) [b](n.md#{$n})\n", range(1, 20_000)));
            $skill = new Skill('a', 'Fine.', $body, $files);
            array_map($skill->read(...), array_keys($files));
            echo array_count_values(array_column($skill->validate(), 'code'))['file-missing'];
            PHP));
    }

    public function testAListThatIsCutAtItsDepthSaysSo(): void
    {
        $files = [
            'n.md' => 'Note.',
            str_repeat('d/', 63) . 'fits.md' => 'Fits.',
            str_repeat('d/', 64) . 'past.md' => 'Past.',
        ];
        foreach ($this->everyKind(['a' => $files]) as $catalog) {
            self::assertStringContainsString("/fits.md\nn.md\n(more not listed)\n", $catalog->get('a')->render());
            self::assertSame(['file-unlisted'], array_column($catalog->validate(), 'code'));
            self::assertSame('Past.', $catalog->get('a')->read(array_key_last($files)));
        }
    }

    public function testASearchIsRefusedWhenDescriptorsRunOut(): void
    {
        $this->folder->write(['a/SKILL.md' => self::FINE]);

        self::assertSame('unavailable search', Php::run(
            <<<'PHP'
                posix_setrlimit(POSIX_RLIMIT_NOFILE, 64, 64);
                $tool = new LoadSkill(new SkillCatalog([$argv[1]]));
                for ($held = []; $file = @fopen('/dev/null', 'r'); $held[] = $file);
                $refused = $tool->call(['query' => 'body']);
                $held = [];
                echo $refused->code, ' ', $tool->call(['query' => 'body'])->kind;
                PHP,
            [$this->folder],
        ));
    }

    public function testAListIsWholeOrRefusedWhenDescriptorsRunOut(): void
    {
        $this->folder->write([
            'a/SKILL.md' => self::FINE,
            'a/d/e/key.pem' => 'Public.',
            'a/link.md' => ['link' => 'd/e/key.pem'],
        ]);

        self::assertSame('unavailable 2 instructions file', Php::run(
            <<<'PHP'
                posix_setrlimit(POSIX_RLIMIT_NOFILE, 64, 64);
                $tool = new LoadSkill($catalog = new SkillCatalog([$argv[1]]));
                $whole = $tool->handle(['name' => 'a']);
                for ($held = []; $file = @fopen('/dev/null', 'r'); $held[] = $file);
                for ($seen = ['unavailable' => 0, 2 => 0, 'instructions' => 0]; $held !== []; array_pop($held)) {
                    try {
                        $seen[count($catalog->get('a')->files())] = 1;
                    } catch (SkillException $error) {
                        $seen[$error->diagnostic->code] = 1;
                    }
                    $reply = $tool->call(['name' => 'a']);
                    $seen[$reply->code ?? ($reply->text === $whole ? 'instructions' : 'short')] = 1;
                    $seen[$tool->call(['name' => 'a', 'path' => 'KEY'])->code ?? 'file'] = 1;
                }
                echo implode(' ', array_keys(array_filter($seen)));
                PHP,
            [$this->folder],
        ));
    }

    public function testLinksCannotMultiplyAFileList(): void
    {
        $this->folder->write([
            'a/SKILL.md' => self::FINE,
            'a/d40/n.md' => 'Note.',
            'a/' . str_repeat('deep/', 100) . 'n.md' => 'Note.',
        ]);
        foreach (range(0, 39) as $level) {
            $next = ['link' => '../d' . ($level + 1)];
            $this->folder->write(["a/d{$level}/left" => $next, "a/d{$level}/right" => $next]);
        }

        self::assertSame('a ', Php::run(self::USE_EVERYTHING, [$this->folder]));
    }

    public function testASourceOfTooManyFolders(): void
    {
        $this->folder->write(['ok/SKILL.md' => self::FINE]);
        for ($number = 0; $number < 100_000; $number++) {
            symlink('ok', "{$this->folder}/{$number}");
        }

        self::assertSame(' too-many-folders', Php::run(self::USE_EVERYTHING, [$this->folder]));
    }
}
