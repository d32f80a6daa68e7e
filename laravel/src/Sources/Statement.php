<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources;

use Illuminate\Database\Eloquent\Model;
use Illuminate\Support\Facades\DB;
use Override;
use Skillet\Laravel\Contracts\Source;

/** A query that went through a queue. */
final readonly class Statement implements Source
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

    /** @return iterable<mixed> */
    #[Override]
    public function skills(): iterable
    {
        $rows = DB::connection($this->connection)->select($this->sql, $this->bindings);

        return $this->model?->newModelQuery()->hydrate($rows) ?? $rows;
    }
}
