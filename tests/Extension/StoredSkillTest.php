<?php

declare(strict_types=1);

namespace Skillet\Tests\Extension;

use Skillet\Skill;
use Skillet\Tests\Support\Zip;
use ValueError;

/** The payloads are literal: what each version really wrote. */
final class StoredSkillTest extends TestCase
{
    private const INLINE = "O:13:\"Skillet\\Skill\":8:{s:7:\"version\";i:1;s:4:\"name\";s:1:\"a\";s:11:\"description\";s:5:\"Fine.\";s:12:\"instructions\";s:5:\"Body.\";s:5:\"files\";a:3:{s:4:\"n.md\";s:5:\"Note.\";s:8:\"logo.png\";s:2:\"\xFF\0\";i:7;s:6:\"Seven.\";}s:4:\"path\";N;s:6:\"within\";N;s:11:\"frontmatter\";a:1:{s:1:\"k\";i:1;}}";
    private const FOLDER = 'O:13:"Skillet\Skill":8:{s:7:"version";i:1;s:4:"name";s:1:"a";s:11:"description";s:5:"Fine.";s:12:"instructions";s:5:"Body.";s:5:"files";a:0:{}s:4:"path";{folder}s:6:"within";{source}s:11:"frontmatter";a:4:{s:4:"name";s:1:"a";s:11:"description";s:5:"Fine.";s:13:"allowed-tools";s:4:"Read";s:24:"disable-model-invocation";b:1;}}';

    public function testAnInlineSkillOfVersionOneOpens(): void
    {
        foreach ([unserialize(self::INLINE), unserialize(serialize(unserialize(self::INLINE)))] as $skill) {
            self::assertSame(['a', 'Fine.', 'Body.', ['k' => 1]], [
                $skill->name,
                $skill->description,
                $skill->instructions,
                $skill->frontmatter(),
            ]);
            self::assertSame(['Note.', "\xFF\0", 'Seven.'], array_map($skill->bytes(...), ['n.md', 'logo.png', '7']));
        }
    }

    public function testAFoldersSkillOfVersionOneOpensAndStaysConfined(): void
    {
        $this->folder->write([
            'skills/a/n.md' => 'Note.',
            'skills/a/out.md' => ['link' => '../../secret.md'],
            'secret.md' => 'Secret.',
        ]);
        $skill = unserialize(strtr(self::FOLDER, [
            '{folder}' => serialize("{$this->folder}/skills/a"),
            '{source}' => serialize("{$this->folder}/skills"),
        ]));

        self::assertSame(['Body.', ['n.md'], ['Read'], false], [
            $skill->instructions,
            $skill->files(),
            $skill->allowedTools(),
            $skill->isModelInvocable(),
        ]);
    }

    public function testVersionTwoFitsInJsonAndHoldsItsTextOnce(): void
    {
        $skill = Skill::fromArchive(Zip::of([
            'a/SKILL.md' => "---\ndescription: Fine.\n---\nBody.",
            'a/logo.png' => "\xFF\0",
        ]));
        $stored = json_decode(json_encode(serialize($skill), JSON_THROW_ON_ERROR));

        self::assertSame([1, 1], [substr_count($stored, '"version";i:2;'), substr_count($stored, 'Body.')]);
        self::assertSame(['Body.', $skill->manifest()], [
            unserialize($stored)->instructions,
            unserialize($stored)->manifest(),
        ]);
    }

    public function testALaterVersionIsRefused(): void
    {
        $stored = str_replace('"version";i:1', '"version";i:3', self::INLINE);

        self::assertFails(ValueError::class, 'this version', static fn() => unserialize($stored));
    }

    public function testFrontmatterCountsTowardsTheMemoryLimitAndALongFieldHidesNoOther(): void
    {
        $frontmatter = ['license' => str_repeat('x', 10 << 20), 'disable-model-invocation' => 'true'];
        $before = memory_get_usage();
        $skill = new Skill('a', 'Fine.', 'Body.', frontmatter: $frontmatter);

        self::assertEqualsWithDelta(1 << 19, memory_get_usage() - $before, (1 << 19) - 8192);
        self::assertSame([false, $frontmatter], [$skill->isModelInvocable(), $skill->frontmatter()]);
    }
}
