<?php

declare(strict_types=1);

namespace Skillet\Laravel\Loop;

use Skillet\Laravel\Messages\ModelJson;
use stdClass;

/** Reads a procedure's data from its answer. */
final class StructuredAnswer
{
    /** @return array<mixed>|string The data, or what is wrong with the answer. */
    public static function read(string $answer, Schema $schema): array|string
    {
        // A provider that does not enforce the schema lets the model write a code block.
        $json = preg_replace('/\A```(?:json)?|```\z/i', '', trim($answer)) ?? $answer;
        $value = ModelJson::decode($json);
        $checked = $value instanceof stdClass && ModelJson::isFinite($value)
            ? $schema->check($value)
            : 'It is not a JSON object.';

        return is_string($checked) ? $checked : ModelJson::toArray($checked);
    }

    public static function correction(string $problems): string
    {
        return "That answer does not fit the schema. {$problems} Answer again, with only the JSON object.";
    }
}
