<?php

declare(strict_types=1);

namespace Skillet\Laravel\Console;

use Illuminate\Support\Facades\File;
use InvalidArgumentException;
use Override;
use Skillet\Laravel\Catalog\Catalogs;
use Skillet\Skill;
use Symfony\Component\Console\Attribute\AsCommand;

#[AsCommand(name: 'skills:pack')]
final class PackCommand extends SkillsCommand
{
    private const int VENDORS_FILES = 500;
    private const int VENDORS_BYTES = 50_000_000;

    /** @var string */
    protected $signature =
        'skills:pack
        {name : The skill}
        {--output= : The file to write, or its folder. Without it, NAME.skill in the working directory}'
            . self::AGENT_OPTION;

    /** @var string */
    protected $description = 'Write a skill as a .skill archive, to upload or to share';

    #[Override]
    protected function perform(): int
    {
        $name = $this->text('name');
        $skill = Catalogs::whole($this->sources())->get($name) ?? throw new InvalidArgumentException(
            "Skill [{$name}] does not exist. php artisan skills:list shows the skills, and what was left out.",
        );
        $archive = $skill->toArchive();
        $path = $this->destination("{$skill->name}.skill");
        File::replace($path, $archive, 0o666 & ~umask());

        foreach (self::objections(Skill::fromArchive($archive), strlen($archive)) as $objection) {
            $this->components->warn(Terminal::escape("An upload API may refuse it. {$objection}"));
        }
        $this->components->info('Archive [' . Terminal::escape($path) . '] written.');

        return self::SUCCESS;
    }

    private function destination(string $fileName): string
    {
        $given = $this->option('output');
        $path = is_string($given) && $given !== '' ? $given : (string) getcwd();
        $path = is_dir($path) || str_ends_with($path, '/') ? rtrim($path, '/') . "/{$fileName}" : $path;
        $folder = dirname($path);
        if (
            !is_dir($folder) && !File::makeDirectory($folder, recursive: true, force: true)
            || !is_writable($folder)
            || is_dir($path)
        ) {
            throw new InvalidArgumentException("[{$path}] cannot be written.");
        }

        return $path;
    }

    /** @return list<string> */
    private static function objections(Skill $packed, int $size): array
    {
        $objections = [];
        foreach ($packed->validate() as $problem) {
            if ($problem->severity === 'error' || $problem->code === 'yaml-recovered') {
                $objections[] = $problem->message;
            }
        }
        if (count($packed->files()) >= self::VENDORS_FILES || $size > self::VENDORS_BYTES) {
            $objections[] = 'Vendors take up to 500 files and 50 MB.';
        }

        return $objections;
    }
}
