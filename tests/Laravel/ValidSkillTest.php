<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel;

use Illuminate\Http\UploadedFile;
use Illuminate\Support\Facades\Validator;
use PHPUnit\Framework\Attributes\DataProvider;
use Skillet\Laravel\Rules\ValidSkill;
use Skillet\Tests\Support\Folder;
use Skillet\Tests\Support\Zip;

final class ValidSkillTest extends TestCase
{
    private const string GOOD = "---\r\nname: a\r\ndescription: Use when: asked\r\n---\r\n[A warning](gone.md)";

    public static function values(): iterable
    {
        yield 'text' => [null, self::GOOD, []];
        yield 'a SKILL.md' => ['SKILL.md', "\u{FEFF}" . self::GOOD, []];
        yield 'an archive' => ['a.skill', Zip::of(['a/SKILL.md' => self::GOOD]), []];
        yield 'an archive of a folder of another name' => ['blob', Zip::of(['New folder/SKILL.md' => self::GOOD]), []];
        yield 'the path of a file' => [null, __FILE__, ['On line 1: It has no frontmatter']];
        yield 'no name' => [null, Folder::md('description: Fine.'), ['The skill has no name. Add a line']];
        yield 'two errors' => [
            null,
            Folder::md("name: A b\ndescription: " . str_repeat('x', 1025)),
            ['On line 2: ', 'On line 3: '],
        ];
        yield 'an error in an archive' => [
            'a.zip',
            Zip::of(['a/SKILL.md' => Folder::md('name: a')]),
            ['a/SKILL.md, line 1: The frontmatter has no description'],
        ];
        yield 'a path that climbs' => ['a.zip', Zip::of(['../x' => '']), ["The archive's entry [../x]"]];
        yield 'another kind of archive' => ['a.tar.gz', gzencode('x'), ['It is not a zip archive. Zip']];
        yield 'a picture' => ['a.png', "\x89PNG\0", ['On line 1: It holds bytes that are not UTF-8']];
        yield 'an empty file' => ['SKILL.md', '', ['On line 1: It is empty']];
        yield 'an array' => [null, ['x'], ['The skill field must be the text']];
        yield 'null' => [null, null, ['The skill field must be the text']];
    }

    #[DataProvider('values')]
    public function testTheMessagesAreTheErrorsWithNoServerPath(?string $file, mixed $value, array $starts): void
    {
        $value = $file === null ? $value : UploadedFile::fake()->createWithContent($file, $value);
        $messages = Validator::make(['skill' => $value], ['skill' => new ValidSkill()])->errors()->all();

        self::assertCount(count($starts), $messages, implode("\n", $messages));
        foreach ($starts as $index => $start) {
            self::assertStringStartsWith($start, $messages[$index]);
            self::assertStringNotContainsString(sys_get_temp_dir(), $messages[$index]);
        }
        if ($starts === []) {
            self::assertSame('a', ValidSkill::read($value)->name);
        }
    }

    public function testAFormsOwnNameStandsInAndIsChecked(): void
    {
        $passes = static fn(string $name): bool => Validator::make(['skill' => Folder::md('description: Fine.')], [
            'skill' => new ValidSkill($name),
        ])->passes();

        self::assertSame([true, false], [$passes('refunds'), $passes('../Refunds')]);
    }

    public function testAHugeUploadIsRefusedUnread(): void
    {
        foreach (['a.zip' => '50 MiB', 'SKILL.md' => '1 MiB'] as $name => $limit) {
            ftruncate(fopen("{$this->folder}/upload", 'w'), 1 << 30);
            $upload = new UploadedFile("{$this->folder}/upload", $name, test: true);

            self::assertStringContainsString(
                $limit,
                Validator::make(['skill' => $upload], ['skill' => new ValidSkill()])->errors()->first(),
            );
        }
    }
}
