<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel;

use Illuminate\Filesystem\FilesystemAdapter;
use Illuminate\Support\Facades\Storage;
use InvalidArgumentException;
use League\Flysystem\Filesystem;
use League\Flysystem\FilesystemException;
use LogicException;
use PHPUnit\Framework\Attributes\DataProvider;
use PHPUnit\Framework\Attributes\TestWith;
use Skillet\Laravel\Facades\Skills;
use Skillet\LoadSkill;
use Skillet\Skill;
use Skillet\SkillException;
use Skillet\Tests\Support\Bucket;
use Skillet\Tests\Support\Folder;
use Skillet\Tests\Support\Zip;

final class DiskWritesAndFailuresTest extends DiskTestCase
{
    #[DataProvider('kinds')]
    public function testPutAndDeleteGoByTheSkillsName(string $kind): void
    {
        $disk = $this->disk($kind, [
            'old/SKILL.md' => Folder::md("name: a\ndescription: Old."),
            'old/n.md' => 'Note.',
            'a.zip' => 'Damaged.',
            'a/SKILL.md' => Folder::md("name: kept\ndescription: Another skill."),
            'b.skill' => Zip::of(['c/SKILL.md' => self::md('C.')]),
        ]);
        $disk->put(new Skill('a', 'New.', 'Body.'));

        self::assertSame(
            ['t/7/a.skill', 't/7/a/SKILL.md', 't/7/b.skill'],
            collect(Storage::disk('files')->allFiles())->sort()->values()->all(),
        );
        self::assertSame('New.', Skills::catalog([$disk])->get('a')->description);
        self::assertFails(
            InvalidArgumentException::class,
            'another skill, [c]',
            static fn() => $disk->put(new Skill('b', 'B.', '')),
        );
        self::assertSame([true, false, true], [$disk->delete('a'), $disk->delete('a'), $disk->delete('c')]);
        self::assertSame(['kept'], Skills::catalog([$disk])->names());
    }

    public function testOnS3ASkillIsOneWrite(): void
    {
        $this->disk('etags')->put(new Skill('a', 'A.', 'Body.', ['n.md' => 'Note.']));

        self::assertSame(['list', 'write t/7/a.skill', 'list'], $this->bucket->drain());
    }

    public function testOnS3ASkillIsPrivateThoughTheDiskIsPublic(): void
    {
        $folder = new Folder();
        $bucket = new Bucket($folder->path);
        $config = ['driver' => 's3', 'bucket' => $folder->path, 'visibility' => 'public'];
        $files = new FilesystemAdapter(new Filesystem($bucket, $config), $bucket, $config);
        $files->put('avatar.png', 'Image.');
        Skills::disk($files)->put(new Skill('a', 'A.', 'Body.'));

        self::assertSame('public', $files->getVisibility('avatar.png'));
        self::assertSame('private', $files->getVisibility('a.skill'));
    }

    #[TestWith(['local'])]
    #[TestWith(['times'])]
    public function testNoReaderSeesHalfOfASkill(string $kind): void
    {
        $disk = $this->disk($kind);
        $version = static fn(int $round): Skill => new Skill('a', 'A.', 'Body.', ['n.md' => str_repeat(
            md5((string) $round),
            9000,
        )]);
        $disk->put($version(0));
        $writer = pcntl_fork();
        if ($writer === 0) {
            try {
                array_map(static fn(int $round) => $disk->put($version($round)), range(1, 60));
            } finally {
                posix_kill(posix_getpid(), SIGKILL);
            }
        }
        do {
            self::assertSame(288_000, strlen(Skills::catalog([$disk])->get('a')->bytes('n.md')));
        } while (pcntl_waitpid($writer, $status, WNOHANG) === 0);

        self::assertSame($version(60)->digest(), Skills::catalog([$disk])->get('a')->digest());
    }

    public function testADiskThatIsDownThrows(): void
    {
        $disk = $this->disk('etags', ['a/SKILL.md' => self::md('A.'), 'a/n.md' => 'Note.']);
        $tool = new LoadSkill(Skills::catalog([$disk]));
        $this->bucket->isDown = true;

        foreach ([
            static fn() => Skills::catalog([$disk]),
            static fn() => $tool->handle(['name' => 'a']),
            static fn() => $tool->handle(['name' => 'a', 'path' => 'n.md']),
            static fn() => $disk->put(new Skill('b', 'B.', '')),
            static fn() => $disk->delete('a'),
        ] as $work) {
            self::assertFails(FilesystemException::class, 'Unable to', $work);
        }
    }

    public function testALocalDiskThatCannotBeReadIsNotAnEmptyOne(): void
    {
        $disk = $this->disk('local');
        self::assertCount(0, Skills::catalog([$disk]));

        $this->folder->write(['disk/t' => ['link' => 'unmounted']]);
        self::assertFails(FilesystemException::class, 'cannot be opened', static fn() => Skills::catalog([$disk]));
        $this->folder->remove('disk');
        self::assertFails(FilesystemException::class, 'root is gone', static fn() => Skills::catalog([$disk]));
    }

    #[DataProvider('kinds')]
    public function testWhatIsDeletedAfterTheListingDoesNotExist(string $kind): void
    {
        $disk = $this->disk($kind, ['a/SKILL.md' => self::md('A.'), 'a/n.md' => 'Note.']);
        $tool = new LoadSkill(Skills::catalog([$disk]));
        $this->folder->remove('disk/t/7/a/n.md');
        self::assertStringContainsString('was deleted', $tool->handle(['name' => 'a', 'path' => 'n.md']));

        $disk->delete('a');
        self::assertStringContainsString('does not exist', $tool->handle(['name' => 'a']));
    }

    public function testNoNameKeyOrPrefixLeadsOutside(): void
    {
        $disk = $this->disk('etags');
        $this->folder->write(['disk/t/8/x/SKILL.md' => self::md('X.')]);
        $this->bucket->extraKeys = [
            't/8/x/SKILL.md',
            't/7/../8/x/SKILL.md',
            't/7/..\\8\\x/SKILL.md',
            "t/7/\e/SKILL.md",
            't/7//SKILL.md',
        ];

        self::assertCount(0, Skills::catalog([$disk]));
        foreach (['../8/x', '..', '', '.', '/', '..\\8\\x', 'x'] as $name) {
            self::assertFalse($disk->delete($name));
        }
        self::assertFails(
            SkillException::class,
            "a folder's",
            static fn() => $disk->put(new Skill('../8/x', 'X.', '')),
        );
        foreach (['t/7/../8', '..', 't\\..', "t/\0"] as $prefix) {
            self::assertFails(InvalidArgumentException::class, 'prefix', static fn() => Skills::disk('files', $prefix));
        }
        self::assertSame(['list'], array_unique($this->bucket->drain()));
        self::assertSame(['x'], Skills::catalog([Skills::disk('files', '/t/8/')])->names());
    }

    public function testNoLinkOnALocalDiskIsFollowed(): void
    {
        $secret = $this->folder->write(['secret/SKILL.md' => self::md('Secret.')]) . '/secret';
        $disk = $this->disk('local', [
            'a/SKILL.md' => self::md('A.'),
            'a/n.md' => 'Note.',
            'a/link.md' => ['link' => "{$secret}/SKILL.md"],
            'a/pipe' => ['fifo' => true],
            'b' => ['link' => $secret],
            'c/SKILL.md' => ['link' => "{$secret}/SKILL.md"],
        ]);
        $catalog = Skills::catalog([$disk]);
        self::assertSame([['a'], ['n.md']], [$catalog->names(), $catalog->get('a')->files()]);
        self::assertSame(['link-refused', 'link-refused'], array_column($catalog->diagnostics(), 'code'));

        $this->folder->remove('disk/t/7/a/n.md');
        $this->folder->write(['disk/t/7/a/n.md' => ['link' => "{$secret}/SKILL.md"]]);
        self::assertFails(SkillException::class, 'was deleted', static fn() => $catalog->get('a')->read('n.md'));

        array_map($disk->delete(...), ['a', 'b', 'c']);
        self::assertSame([['.', '..'], true], [scandir("{$this->folder}/disk/t/7"), is_file("{$secret}/SKILL.md")]);
    }

    public function testADiskSurvivesSerializationAndTakesNoSecretAlong(): void
    {
        $named = $this->disk('etags', ['a/SKILL.md' => self::md('A.')]);
        config(['filesystems.disks.files' => ['driver' => 's3']]);
        foreach ([
            $named,
            Skills::disk(Storage::disk('files'), 't/7'),
            Skills::disk(Storage::build("{$this->folder}/disk/t"), '7'),
        ] as $disk) {
            self::assertSame(['a'], Skills::catalog([unserialize(serialize($disk))])->names());
        }
        $unnamed = Skills::disk($this->bucket->disk());
        self::assertFails(LogicException::class, 'no name', static fn() => serialize($unnamed));
    }

    public function testAFakedDiskWorks(): void
    {
        Storage::fake('s3');
        Skills::disk('s3', 't/7')->put(new Skill('a', 'A.', 'Body.'));

        Storage::disk('s3')->assertExists('t/7/a.skill');
        self::assertSame(['a'], Skills::catalog([Skills::disk('s3', 't/7')])->names());
    }
}
