<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources;

use Illuminate\Contracts\Database\Query\Builder;
use Illuminate\Database\Connection;
use Illuminate\Database\Eloquent\Builder as EloquentBuilder;
use Illuminate\Database\Eloquent\Model;
use Illuminate\Database\Eloquent\Relations\Relation;
use Illuminate\Database\Query\Builder as QueryBuilder;
use Override;
use Skillet\Laravel\Contracts\Source;

/** A relation or a query builder, whose rows are records. It runs anew for each catalog. */
final readonly class Query implements Source
{
    public function __construct(
        private Builder $builder,
    ) {}

    /** @return iterable<mixed> */
    #[Override]
    public function skills(): iterable
    {
        /** @var QueryBuilder|EloquentBuilder<Model>|Relation<Model, Model, mixed> $builder Some relations add to their query in get(). */
        $builder = clone $this->builder;

        return $builder->get();
    }

    /** The same in a form that serializes. Null when SQL cannot say it all, as with eager loads. */
    public function toStatement(): ?Statement
    {
        $builder = clone ($this->builder instanceof Relation ? $this->builder->getQuery() : $this->builder);
        $model = $builder instanceof EloquentBuilder ? $builder->getModel()->newInstance() : null;
        if ($builder instanceof EloquentBuilder && $builder->getEagerLoads() !== []) {
            return null;
        }
        /** @var QueryBuilder $query */
        $query = $builder instanceof EloquentBuilder ? $builder->toBase() : $builder;
        if ($this->builder instanceof Relation && $model !== null) {
            // As the relation's get() does, or a joined table's `name` would take the place of the skill's.
            $query->columns ??= [$model->qualifyColumn('*')];
        }

        /** @var Connection $connection */
        $connection = $query->getConnection();

        return new Statement($connection->getName(), $query->toSql(), $query->getBindings(), $model);
    }
}
