<?php

declare(strict_types=1);

namespace Skillet\Laravel\Contracts;

use Generator;
use Skillet\Laravel\ModelException;
use Skillet\Laravel\Models\Completion;
use Skillet\Laravel\Models\ModelRequest;

/** A model whose text reaches a stream in pieces. Any other's arrives whole. */
interface StreamingModel extends Model
{
    /**
     * @return Generator<int, string, mixed, Completion> Yields each piece of text, and returns the whole reply.
     * @throws ModelException
     */
    public function stream(ModelRequest $request): Generator;
}
