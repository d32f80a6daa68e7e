<?php

declare(strict_types=1);

namespace Skillet\Laravel\Loop;

use Closure;
use Skillet\Laravel\Messages\Message;
use Skillet\Laravel\Messages\ModelJson;
use Skillet\Laravel\Messages\Transcript;
use Skillet\Laravel\ModelException;
use Skillet\Laravel\Models\Completion;
use stdClass;

/** A procedure's answer that fits its schema. */
final readonly class StructuredAnswer
{
    /** @param array<mixed> $data */
    private function __construct(
        public Completion $reply,
        public array $data,
    ) {}

    /**
     * One that does not fit is sent back once. That exchange stays out of the history, which keeps the answer that counts.
     *
     * @param Closure(Transcript): Completion $ask
     * @throws ModelException
     */
    public static function from(Completion $reply, Schema $schema, Transcript $before, Closure $ask): self
    {
        $data = self::read($before->answer($reply->content), $schema);
        if (is_string($data)) {
            $aside = clone $before;
            $aside->addLastReply($reply->message());
            $aside->add(
                new Message(
                    'user',
                    "That answer does not fit the schema. {$data} Answer again, with only the JSON object.",
                ),
            );
            $reply = $ask($aside);
            $data = self::read($reply->content, $schema);
        }

        return is_string($data) ? throw ModelException::misfit($data) : new self($reply, $data);
    }

    /** @return array<mixed>|string The data, or what is wrong with the answer. */
    private static function read(string $answer, Schema $schema): array|string
    {
        // A provider that does not enforce the schema lets the model write a code block.
        $value = ModelJson::decode(preg_replace('/\A```(?:json)?|```\z/i', '', trim($answer)) ?? $answer);
        $checked = $value instanceof stdClass && ModelJson::isFinite($value)
            ? $schema->check($value)
            : 'It is not a JSON object.';

        return is_string($checked) ? $checked : ModelJson::toArray($checked);
    }
}
