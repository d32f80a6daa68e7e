<?php

declare(strict_types=1);

// Views that drop or change whatever is using them. It prints "ok" if each use still gave the right text.

use Skillet\LoadSkill;
use Skillet\Skill;
use Skillet\SkillCatalog;

function view(Closure $meddle): Stringable
{
    return new class($meddle) implements Stringable {
        public function __construct(
            private Closure $meddle,
        ) {}

        public function __toString(): string
        {
            ($this->meddle)();
            // Overwrites whatever was just freed.
            array_map(static fn($length) => str_repeat('A', $length), range(1, 400));

            return 'Prose.';
        }
    };
}

function expect(mixed $actual, string $what): void
{
    str_contains(print_r($actual, true), 'Prose.') || exit("wrong: {$what}\n");
}

$held = null;
$drop = static function () use (&$held): void {
    $held = null;
    gc_collect_cycles();
};
$uses = [
    'a read' => static fn(&$skill) => $skill->instructions,
    'a quiet read' => static fn(&$skill) => $skill->instructions ?? '',
    // @mago-expect lint:no-empty
    'empty()' => static fn(&$skill) => empty($skill->instructions) ? '' : 'Prose.',
    'a cast' => static fn(&$skill) => [(array) $skill, var_export($skill, true), $skill->instructions],
    'a loop' => static function (&$skill) {
        foreach ($skill as $value) {
            is_string($value) || $value === null || exit("wrong: a loop\n");
        }
        return $skill->instructions;
    },
    'a dump' => static fn(&$skill) => print_r($skill, true),
    'JSON' => static fn(&$skill) => json_encode([&$skill]),
    'a comparison' => static function (&$skill) {
        $other = new Skill('a', '', 'Prose.');
        return ($skill <=> $other) === 0 ? 'Prose.' : '';
    },
    'a method' => static fn(&$skill) => $skill->render(),
    'its bytes' => static fn(&$skill) => $skill->bytes('SKILL.md'),
    'serializing' => static fn(&$skill) => serialize($skill),
    'a catalog' => static fn(&$skill) => (new SkillCatalog([&$skill], requireDescription: false))->toXml(),
];
foreach ($uses as $what => $use) {
    $held = new Skill('a', '', view($drop));
    expect($use($held), $what);
}

// A stored skill's files, which drop the arrays that they came in.
function stored(string $bytes, Closure $meddle): object
{
    return new class($bytes, $meddle) {
        public function __construct(
            private string $bytes,
            private Closure $meddle,
        ) {}

        public function __get(string $name): ?int
        {
            ($this->meddle)();

            return $name === 'size' ? strlen($this->bytes) : null;
        }

        public function __isset(string $name): bool
        {
            return true;
        }

        public function fetch(): string
        {
            ($this->meddle)();

            return $this->bytes;
        }
    };
}

$markdown = "---\nname: a\ndescription: A.\n---\nProse.";
$archive = (new Skill('a', 'A.', view($drop), ['n.md' => view($drop)]))->toArchive();
foreach (['markdown' => $markdown, 'archive' => $archive] as $form => $bytes) {
    $held = ['folder' => 'a', $form => stored($bytes, $drop), 'files' => ['n.md' => stored('Prose.', $drop)]];
    $held = new SkillCatalog([&$held]);
    $found = $held->search('prose')[0];
    expect($found->read('n.md'), "a stored {$form}");
    expect(Skill::fromArchive($found->toArchive())->instructions, "a stored {$form}, packed");
}

// Views that pause their Fibers, while the skill is dropped or read from another.
$held = new Skill('a', 'b', view(Fiber::suspend(...)));
$read = static function () use (&$held): void {
    expect($held->instructions, 'a Fiber');
};
$fibers = [new Fiber($read), new Fiber($read), new Fiber($read)];
array_map(static fn($fiber) => $fiber->start(), $fibers);
$drop();
$fibers[1]->resume();
$fibers[0]->resume();
unset($fibers);

// array_walk writes through readonly and private properties.
$skill = new Skill('a', 'b', view($drop), ['n.md' => view($drop)]);
$catalog = new SkillCatalog([new SkillCatalog([$skill])]);
$tool = new LoadSkill($catalog);
foreach ([$skill, $catalog, $tool] as $object) {
    array_walk($object, static fn(&$value) => $value = is_string($value) ? 'changed' : null);
}
$copy = clone $skill;
unset($skill, $catalog, $object);
expect($copy->render(), 'a clone');
unset($copy);
expect($tool->handle(['name' => 'a', 'path' => 'n.md']), 'a tool');

// A constructor that is run again from inside itself.
$again = static fn() => array_column(debug_backtrace(), 'object', 'class')[SkillCatalog::class]->__construct([]);
try {
    new SkillCatalog([new Skill('a', '', view($again))], requireDescription: false);
    exit("wrong: constructed twice\n");
} catch (Error $refusal) {
    str_contains($refusal->getMessage(), 'twice') || throw $refusal;
}

// A cycle through a view, a skill, a catalog and a tool.
$owner = new stdClass();
$owner->tool = new LoadSkill(new SkillCatalog([new Skill('a', 'b', view(static fn() => $owner))]));
$alive = WeakReference::create($owner);
unset($owner);
gc_collect_cycles();

echo $alive->get() === null ? "ok\n" : "wrong: a cycle stayed\n";
