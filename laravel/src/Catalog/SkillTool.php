<?php

declare(strict_types=1);

namespace Skillet\Laravel\Catalog;

use Illuminate\Contracts\JsonSchema\JsonSchema;
use Illuminate\JsonSchema\Types\Type;
use Skillet\Laravel\Events\Run;
use Skillet\Laravel\Events\SkillFileRead;
use Skillet\Laravel\Events\SkillRefused;
use Skillet\LoadSkill;
use Skillet\Reply;
use Skillet\SkillCatalog;

/** The extension's tool with Laravel's schema types and events. */
final readonly class SkillTool
{
    public const string NAME = 'LoadSkill';

    public LoadSkill $native;

    /** @param list<string> $invoked Skills that are before the model already, so their files are readable even if they are hidden. */
    public function __construct(
        private SkillCatalog $catalog,
        array $invoked = [],
    ) {
        $tool = Catalogs::tool($catalog);
        $this->native = $invoked === [] ? $tool : $tool->withFilesOf($invoked);
    }

    /** @return array<string, Type> */
    public function schema(JsonSchema $schema): array
    {
        $native = $this->native->schema();
        $types = [];
        foreach ($native['properties'] as $name => $property) {
            $types[$name] = $schema->string()->description($property['description']);
            if (array_key_exists('enum', $property)) {
                $types[$name]->enum($property['enum']);
            }
            if (in_array($name, $native['required'], strict: true)) {
                $types[$name]->required();
            }
        }

        return $types;
    }

    /**
     * Dispatches the event for a reply that goes to the model, and returns its text.
     *
     * @param array<mixed> $arguments Those of the call that it answers.
     */
    public function deliver(Reply $reply, array $arguments = [], ?Run $run = null): string
    {
        if ($reply->kind === 'refusal') {
            $written = array_filter($arguments, is_string(...));
            $name = $reply->skill ?? $written['name'] ?? '';
            event(
                new SkillRefused(
                    $name,
                    $reply->path ?? $written['path'] ?? null,
                    (string) $reply->code,
                    $reply->text,
                    $run,
                ),
            );
        }
        $skill = $reply->skill === null ? null : $this->catalog->get($reply->skill);
        if ($skill !== null && $reply->kind === 'instructions') {
            app(LoadedSkills::class)->announce($skill, $run);
        }
        if ($skill !== null && $reply->kind === 'file') {
            event(new SkillFileRead($skill, (string) $reply->path, $run));
        }

        return $reply->text;
    }
}
