<?php

declare(strict_types=1);

namespace Skillet\Laravel\Loop;

use Closure;
use Illuminate\Contracts\JsonSchema\JsonSchema;
use Illuminate\JsonSchema\JsonSchemaTypeFactory;
use Illuminate\JsonSchema\Types\Type;
use Illuminate\Support\Arr;
use Illuminate\Support\Str;
use JsonSchema\Constraints\Constraint;
use JsonSchema\Constraints\Factory;
use JsonSchema\Constraints\SchemaConstraint;
use JsonSchema\Exception\ValidationException;
use Skillet\Laravel\Support\Json;
use stdClass;

/** What a tool's arguments or a procedure's answer must fit. */
final class Schema
{
    private const int LISTED_PROBLEMS = 10;

    /** The validator's time grows with the square of the problems, so past this many values it stops at the first. */
    private const int FULLY_CHECKED_VALUES = 500;

    /** @var array<string, mixed> As JSON Schema. */
    public readonly array $definition;

    /** The same, as the validator takes it. */
    private ?stdClass $rules = null;

    /** @param Closure(JsonSchema): array<string, Type> $properties */
    public function __construct(Closure $properties)
    {
        $types = new JsonSchemaTypeFactory();
        // Providers refuse an object without properties, which is how Laravel writes one that has none.
        $this->definition = $types->object($properties($types))->toArray() + ['properties' => new stdClass()];
    }

    /** @return stdClass|string The value, with numbers where it had them as strings, or what is wrong with it. */
    public function check(stdClass $value): stdClass|string
    {
        $this->rules ??= (object) self::withNullInEnums(json_decode(Json::encode($this->definition)));
        $value = (object) NumericStrings::convert(
            $value,
            $this->rules,
            static fn(mixed $part, mixed $branch): bool => self::problems($part, $branch) === [],
        );
        $problems = array_unique(self::problems($value, $this->rules));
        $more = count($problems) - self::LISTED_PROBLEMS;

        return $problems === []
            ? $value
            : implode(' ', array_slice($problems, 0, self::LISTED_PROBLEMS)) . ($more > 0 ? " And {$more} more." : '');
    }

    /** Laravel's nullable() adds null to the type alone, and an enum beside it would still refuse null. */
    private static function withNullInEnums(mixed $schema): mixed
    {
        $isEnum = $schema instanceof stdClass && is_array($schema->enum ?? null);
        if ($isEnum && in_array('null', Arr::wrap($schema->type ?? null), strict: true)) {
            $schema->enum[] = null;
        }
        foreach ($schema instanceof stdClass || is_array($schema) ? (array) $schema : [] as $part) {
            self::withNullInEnums($part);
        }

        return $schema;
    }

    /** @return list<string> */
    private static function problems(mixed $value, mixed $schema): array
    {
        $isLarge = substr_count(Json::encode($value), ',') > self::FULLY_CHECKED_VALUES;
        // Validator would first search the schema for references, which takes as long as the check. Laravel writes none.
        $validator = new SchemaConstraint(
            new Factory(checkMode: $isLarge ? Constraint::CHECK_MODE_EXCEPTIONS : Constraint::CHECK_MODE_NORMAL),
        );
        try {
            $validator->check($value, $schema);
        } catch (ValidationException $first) {
            return [Str::limit($first->getMessage(), 300) . '.'];
        }

        return array_values(array_map(
            static fn(array $error): string => (
                Str::limit(ltrim("{$error['property']}: {$error['message']}", ': '), 300) . '.'
            ),
            $validator->getErrors(),
        ));
    }
}
