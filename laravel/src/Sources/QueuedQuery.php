<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources;

use Illuminate\Contracts\Database\Query\Builder;
use Illuminate\Database\Connection;
use Illuminate\Database\Eloquent\Builder as EloquentBuilder;
use Illuminate\Database\Eloquent\Model;
use Illuminate\Database\Eloquent\Relations\Relation;
use Illuminate\Database\Query\Builder as QueryBuilder;
use Illuminate\Support\Facades\DB;
use Override;
use ReflectionProperty;
use Skillet\Laravel\Contracts\Source;

/** A relation or a query builder as its SQL, since neither can be serialized. */
final readonly class QueuedQuery implements Source
{
    /**
     * @param array<mixed> $bindings
     * @param Model|null $model An empty one, for its casts and accessors.
     */
    public function __construct(
        public ?string $connection,
        public string $sql,
        public array $bindings,
        public ?Model $model,
    ) {}

    /** Null when SQL cannot say it all, as with eager loads. */
    public static function of(Builder $given): ?self
    {
        $builder = clone ($given instanceof Relation ? $given->getQuery() : $given);
        $model = $builder instanceof EloquentBuilder ? $builder->getModel()->newInstance() : null;
        /** @var QueryBuilder $query */
        $query = $builder instanceof EloquentBuilder ? $builder->toBase() : $builder;
        $loadsMore = $builder instanceof EloquentBuilder && $builder->getEagerLoads() !== [];
        if ($loadsMore || self::altersRows($builder) || self::altersRows($query)) {
            return null;
        }
        if ($given instanceof Relation && $model !== null) {
            // As the relation's get() does, or a joined table's `name` would take the place of the skill's.
            $query->columns ??= [$model->qualifyColumn('*')];
        }

        /** @var Connection $connection */
        $connection = $query->getConnection();

        return new self($connection->getName(), $query->toSql(), $query->getBindings(), $model);
    }

    /** @return iterable<mixed> */
    #[Override]
    public function skills(): iterable
    {
        $rows = DB::connection($this->connection)->select($this->sql, $this->bindings);

        return $this->model?->newModelQuery()->hydrate($rows) ?? $rows;
    }

    /** An afterQuery() callback may be what keeps another tenant's rows out. */
    private static function altersRows(Builder $builder): bool
    {
        return (new ReflectionProperty($builder, 'afterQueryCallbacks'))->getValue($builder) !== [];
    }
}
