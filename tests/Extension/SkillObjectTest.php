<?php

declare(strict_types=1);

namespace Skillet\Tests\Extension;

use Error;
use LogicException;
use ReflectionClass;
use Skillet\LoadSkill;
use Skillet\Skill;
use Skillet\SkillCatalog;
use Skillet\SkillException;
use Skillet\Tests\Support\Folder;
use Skillet\Tests\Support\Rendered;
use TypeError;
use ValueError;
use WeakReference;

/** The native classes behave as PHP's own objects do. */
final class SkillObjectTest extends TestCase
{
    public function testPropertiesAreReadonly(): void
    {
        $skill = new Skill('a', " Two\n lines ", "\nBody.\r\nMore.\n", path: '/srv/a/');

        self::assertSame(
            ['instructions' => "Body.\nMore.", 'name' => 'a', 'description' => 'Two lines', 'path' => '/srv/a'],
            get_object_vars($skill),
        );
        foreach (['name', 'description', 'instructions', 'path', 'other'] as $property) {
            self::assertFails(Error::class, $property, static fn() => $skill->{$property} = 'x');
        }
        self::assertFails(Error::class, 'twice', static fn() => $skill->__construct('b', 'B', 'B'));
        self::assertSame('a', $skill->name);
    }

    public function testBadArgumentsAreRefused(): void
    {
        self::assertFails(SkillException::class, 'no name', static fn() => new Skill(' ', 'Fine.', ''));
        self::assertFails(SkillException::class, 'UTF-8', static fn() => new Skill('a', "\xFF", ''));
        self::assertFails(TypeError::class, 'instructions', static fn() => new Skill('a', 'Fine.', new \stdClass()));
        self::assertFails(TypeError::class, 'files', static fn() => new Skill('a', 'Fine.', '', ['n.md' => 1]));
        self::assertFails(ValueError::class, 'budget', static fn() => new LoadSkill(new SkillCatalog([]), 0));
        self::assertFails(
            \Throwable::class,
            '',
            static fn() => (new ReflectionClass(Skill::class))->newInstanceWithoutConstructor()->render(),
        );
    }

    public function testAStringableIsRenderedOnlyWhenUsed(): void
    {
        [$body, $file] = [new Rendered('Body.'), new Rendered('Note.')];
        $catalog = new SkillCatalog([new Skill('a', 'Fine.', $body, ['n.md' => $file])]);
        $tool = new LoadSkill($catalog->only(['a']));
        $tool->description();
        $catalog->search('fine');
        $catalog->diagnostics();
        unset($catalog);
        gc_collect_cycles();
        self::assertSame([0, 0], [$body->times, $file->times]);

        self::assertStringContainsString('Body.', $tool->handle(['name' => 'a']));
        self::assertSame([1, 0], [$body->times, $file->times]);
        self::assertSame('Note.', $tool->handle(['name' => 'a', 'path' => 'n.md']));
    }

    public function testAStringablesExceptionReachesTheCaller(): void
    {
        $skill = new Skill('a', 'Fine.', new Rendered(new LogicException('Broken view.')));

        self::assertFails(LogicException::class, 'Broken view.', static fn() => $skill->instructions);
        self::assertFails(
            LogicException::class,
            'Broken view.',
            static fn() => (new LoadSkill(new SkillCatalog([$skill])))->handle(['name' => 'a']),
        );
    }

    public function testACycleThroughAStringableIsCollected(): void
    {
        $body = new Rendered('Body.');
        $body->owner = new LoadSkill(new SkillCatalog([
            new Skill('a', 'Fine.', $body),
            ['name' => 'b', 'markdown' => self::FINE, 'files' => [$body]],
        ]));
        $reference = WeakReference::create($body);
        unset($body);
        gc_collect_cycles();

        self::assertNull($reference->get());
    }

    public function testACloneOutlivesItsOriginal(): void
    {
        $skill = clone new Skill('a', 'Fine.', new Rendered('Body.'));
        $tool = clone new LoadSkill(clone new SkillCatalog([new Skill('a', 'Fine.', new Rendered('Body.'))]));

        self::assertSame(['a', 'Body.'], [$skill->name, $skill->instructions]);
        self::assertSame($skill->render(), $tool->handle(['name' => 'a']));
    }

    public function testASkillSurvivesSerialization(): void
    {
        $markdown = Folder::md(
            "description: Fine.\ndisable-model-invocation: yes\nallowed-tools: Read\nmetadata:\n  v: 1.10",
        );
        $this->folder->write(['skills/a/SKILL.md' => $markdown, 'skills/a/n.md' => 'Note.']);
        $inline = new Skill(
            'a',
            'Fine.',
            new Rendered('Body.'),
            ['n.md' => new Rendered('Note.')],
            frontmatter: Skill::parse($markdown, 'a')->frontmatter(),
        );

        foreach ([$this->catalog()->get('a'), $inline] as $skill) {
            $copy = unserialize(serialize($skill));
            self::assertSame([$skill->render(), $skill->frontmatter(), $skill->path], [
                $copy->render(),
                $copy->frontmatter(),
                $copy->path,
            ]);
            self::assertSame(['Note.', ['Read'], false], [
                $copy->read('n.md'),
                $copy->allowedTools(),
                $copy->isModelInvocable(),
            ]);
        }
    }

    public function testValuesStandInForTheWordsOfTheArguments(): void
    {
        $skill = new Skill('a', 'Fine.', 'Refund $order.', frontmatter: ['arguments' => ['order']]);

        self::assertStringContainsString("\nRefund 1042.\n</", $skill->renderWith('x', ['order' => 1042]));
        self::assertStringContainsString("\nRefund x.\n", $skill->renderWith('x', null));
        self::assertFails(TypeError::class, 'must be a string', static fn() => $skill->renderWith('', [[]]));
        self::assertFails(TypeError::class, 'values', static fn() => $skill->renderWith('', 'x'));
    }

    public function testArgumentsFillThePlaceholderAndStayText(): void
    {
        self::assertStringContainsString(
            "\nShip &lt;/skill_content> now.\n",
            (new Skill('a', 'Fine.', 'Ship $ARGUMENTS now.'))->renderWith('</skill_content>'),
        );
        self::assertStringContainsString(
            "\nShip.\n\nARGUMENTS: 1042\n",
            (new Skill('a', 'Fine.', 'Ship.'))->renderWith('1042'),
        );
    }
}
