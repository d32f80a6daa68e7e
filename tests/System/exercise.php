<?php

declare(strict_types=1);

// Calls every method of the extension, on its failing paths too. It needs no library, so it runs on PHP 8.2 and under valgrind.

use Skillet\Frontmatter;
use Skillet\LoadSkill;
use Skillet\Mcp;
use Skillet\Skill;
use Skillet\SkillCatalog;
use Skillet\SkillException;
use Skillet\Tests\Support\Folder;
use Skillet\Tests\Support\Rendered;

require __DIR__ . '/../Support/Folder.php';
require __DIR__ . '/../Support/Rendered.php';

function same(mixed $expected, mixed $actual): void
{
    if ($expected !== $actual) {
        throw new LogicException('Expected ' . var_export($expected, true) . ', got ' . var_export($actual, true));
    }
}

function throws(string $class, Closure $work): Throwable
{
    try {
        $work();
    } catch (Throwable $thrown) {
        same($class, $thrown::class);

        return $thrown;
    }
    throw new LogicException("No {$class} was thrown.");
}

$folder = new Folder([
    'pdf/SKILL.md' => Folder::md(
        "name: pdf\ndescription: Fill forms.\nallowed-tools: Read Bash(git:*)\nmetadata: {a: &x [1, 2.5], b: *x}",
        'Use $ARGUMENTS.',
    ),
    'pdf/notes.md' => 'Notes.',
    'pdf/.env' => 'Private.',
    'hidden/SKILL.md' => Folder::md("description: Recovered: yes\ndisable-model-invocation: true"),
    'hidden/steps.md' => 'Steps.',
    'broken/SKILL.md' => "---\nname: broken",
]);
Folder::settle();

foreach (['0', '60', '0'] as $frequency) {
    ini_set('skillet.revalidate_freq', $frequency);
    $view = new Rendered('From a view.');
    $inline = new Skill(
        'view',
        'A view.',
        $view,
        ['a.md' => new Rendered('A'), 7 => 'Seven'],
        frontmatter: ['x' => [1]],
    );
    $record = [
        'name' => '404',
        'markdown' => Folder::md('description: A record.'),
        'files' => ['r.md' => new Rendered('R')],
    ];
    $catalog = new SkillCatalog([
        $folder->path,
        $inline,
        $record,
        ['name' => 'bad'],
        new Skill('throws', 'Throws.', new Rendered(new DomainException())),
    ]);
    $view->owner = $catalog;

    same(['404', 'hidden', 'pdf', 'throws', 'view'], $catalog->names());
    same([true, null, $inline, 'record'], [
        $catalog->has('pdf'),
        $catalog->get('none'),
        $catalog->get('view'),
        $catalog->sourceOf('404'),
    ]);
    same([1, 4, 5], [count($catalog->only([404])), count($catalog->except(['pdf'])), iterator_count($catalog)]);
    same('pdf', $catalog->search('form')[0]->name);
    same(4, substr_count($catalog->toXml(), '<skill>'));
    same(['frontmatter-unclosed', 'record-invalid', 'yaml-recovered'], array_column($catalog->diagnostics(), 'code'));
    same(true, count($catalog->except(['throws'])->validate()) > count($catalog->newlyLeftOut()));

    $tool = new LoadSkill($catalog);
    same("{$tool->purpose()}\n\n{$tool->listing()}", $tool->description());
    same([false, ['name']], [$tool->isEmpty(), $tool->schema()['required']]);
    same(['instructions', 'refusal', 'refusal'], [
        $tool->call(['name' => 'view'])->kind,
        $tool->call(['name' => 'pdf', 'path' => '.env'])->kind,
        $tool->call(['name' => [], 'path' => "\xFF"])->kind,
    ]);
    same(['R', 'Steps.'], [
        $tool->handle(['name' => 404, 'path' => 'r.md']),
        $tool->withFilesOf(['hidden'])->handle(['name' => 'hidden', 'path' => 'steps.md']),
    ]);
    same('search', (new LoadSkill($catalog, budget: 60))->call(['query' => 'forms'])->kind);
    throws(DomainException::class, static fn() => $tool->handle(['name' => 'throws']));

    $pdf = Skill::fromDirectory("{$folder}/pdf");
    same([['Read', 'Bash(git:*)'], ['notes.md'], 'Notes.', [1, 2.5]], [
        $pdf->allowedTools(),
        $pdf->files(),
        $pdf->read('notes.md'),
        $pdf->frontmatter()['metadata']['b'],
    ]);
    same([true, true, true], [
        $pdf->isModelInvocable(),
        $pdf->isUserInvocable(),
        str_contains($pdf->renderWith('this'), 'Use this.'),
    ]);
    same([$pdf->render(), 'From a view.'], [
        unserialize(serialize($pdf))->render(),
        unserialize(serialize($inline))->instructions,
    ]);
    same([], Skill::parse(Folder::md("name: a\ndescription: A."), 'a')->validate());
    same(['a' => ['b' => null, 1 => true]], Frontmatter::parse(Folder::md("a:\n  b:\n  1: true")));
    same(true, str_contains(print_r($pdf, return: true), 'Fill forms.'));

    $packed = Skill::fromArchive($pdf->toArchive());
    same([64, $pdf->manifest(), 'Notes.', []], [
        strlen($packed->digest()),
        unserialize(serialize($packed))->manifest(),
        $packed->bytes('notes.md'),
        $packed->evals(),
    ]);
    same([true, true], [str_contains(Mcp::markdown($pdf), 'Fill'), str_contains(Mcp::entry($inline), 'A view.')]);
    same(['a.md', 'file'], [$tool->locate('View', 'A')->path, $tool->call(['name' => 'pdf', 'path' => 'Notes'])->kind]);

    $outer = new SkillCatalog([$catalog, ...$catalog, $packed], followLinks: [$folder->path, "!{$folder}/pdf"]);
    same([['bad', 'broken'], true, 'R'], [$outer->heldNames(), $outer->isComplete(), $outer->get('404')->read('r.md')]);
    unset($outer);

    throws(SkillException::class, static fn() => Skill::fromArchive('PK'));
    throws(DomainException::class, static fn() => $catalog->get('throws')->toArchive());
    same(
        'file-missing',
        throws(SkillException::class, static fn() => $pdf->read('../hidden/steps.md'))->diagnostic->code,
    );
    throws(SkillException::class, static fn() => Skill::fromDirectory("{$folder}/broken"));
    throws(SkillException::class, static fn() => Frontmatter::parse("---\n\xFF\n---"));
    throws(TypeError::class, static fn() => new SkillCatalog([$inline, 1.5]));
    throws(TypeError::class, static fn() => new Skill('a', 'A.', $view, [[]]));
    throws(ValueError::class, static fn() => new SkillCatalog([], depth: 7));
    throws(ValueError::class, static fn() => unserialize('O:13:"Skillet\Skill":0:{}'));
    throws(Error::class, static fn() => $pdf->name = 'other');
    throws(Error::class, static fn() => $pdf->instructions = 'other');
    throws(Error::class, static fn() => $pdf->__construct('a', 'A.', 'Body.'));

    unset($view, $inline, $record, $catalog, $tool);
    gc_collect_cycles();
}

same(2, SkillCatalog::cacheStatus()['skills']);
SkillCatalog::clearCache();
ob_start();
(new ReflectionExtension('skillet'))->info();
same(true, str_contains(ob_get_clean(), 'skillet.cache_size'));

echo "ok\n";
