<?php

declare(strict_types=1);

namespace Skillet\Tests\Extension;

use PHPUnit\Framework\TestCase as PHPUnitTestCase;
use Skillet\LoadSkill;
use Skillet\SkillCatalog;
use Skillet\Tests\Support\AssertsFailures;
use Skillet\Tests\Support\Folder;

abstract class TestCase extends PHPUnitTestCase
{
    use AssertsFailures;

    protected const string FINE = "---\ndescription: Fine.\n---\nBody.\n";

    protected Folder $folder;

    protected function setUp(): void
    {
        $this->folder = new Folder();
    }

    protected function tearDown(): void
    {
        unset($this->folder);
    }

    protected function catalog(mixed ...$options): SkillCatalog
    {
        return new SkillCatalog(["{$this->folder}/skills"], ...$options);
    }

    protected function ask(mixed $name, mixed $path = null): string
    {
        return (new LoadSkill($this->catalog()))->handle(['name' => $name, 'path' => $path]);
    }

    /** Each as "code path:line", with the path relative to the test's folder. */
    protected function places(array $diagnostics): array
    {
        return array_map(fn($found) => rtrim(
            $found->code . ' ' . str_replace("{$this->folder}/", '', $found->path ?? '') . ":{$found->line}",
            ': ',
        ), $diagnostics);
    }
}
