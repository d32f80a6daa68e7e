<?php

declare(strict_types=1);

namespace Skillet\Tests\Extension;

use Skillet\Skill;
use Skillet\SkillCatalog;
use Skillet\Tests\Support\Folder;
use Skillet\Tests\Support\Rendered;

/** The same skills as each kind of source holds them. */
trait EveryKindOfSource
{
    /**
     * @param array<string, array<string, string>> $skills The files of each, by its name.
     * @return iterable<string, SkillCatalog>
     */
    private function everyKind(array $skills): iterable
    {
        $kinds = [];
        foreach ($skills as $name => $files) {
            $markdown = Folder::md("name: {$name}\ndescription: Fine.", "All about {$name}.");
            foreach (['SKILL.md' => $markdown, ...$files] as $path => $bytes) {
                $this->folder->write(["skills/{$name}/{$path}" => $bytes]);
            }
            ksort($files);
            $lazy = array_map(static fn($bytes) => new Rendered($bytes), $files);
            $kinds['record'][] = ['name' => $name, 'markdown' => $markdown, 'files' => $files];
            $kinds['stored'][] = [
                'folder' => $name,
                'markdown' => $markdown,
                'files' => array_map(self::stored(...), $files),
            ];
            $kinds['inline'][] = new Skill($name, 'Fine.', new Rendered("All about {$name}."), $lazy);
        }

        foreach (['folder' => ["{$this->folder}/skills"], ...$kinds] as $kind => $sources) {
            yield $kind => new SkillCatalog($sources);
        }
    }

    /** A file as a remote disk lists it. */
    private static function stored(string $bytes): object
    {
        return new class($bytes, strlen($bytes)) {
            public ?string $version = null;

            public int $fetches = 0;

            public function __construct(
                private string $bytes,
                public int $size,
            ) {}

            public function fetch(): string
            {
                $this->fetches++;

                return $this->bytes;
            }
        };
    }
}
