<?php

declare(strict_types=1);

namespace App;

use Illuminate\Support\Facades\Context;
use Skillet\Laravel\Facades\Skills;
use Skillet\Laravel\Sources\Disk;

/** A tenant. In a real app it is an Eloquent model, and a tenancy package may keep track of the current one. */
final readonly class Shop
{
    public function __construct(
        public int $id,
    ) {}

    /** Laravel forgets the context after each request, and hands it on to the jobs that the request queues. */
    public static function current(): ?self
    {
        $id = Context::getHidden('shop');

        return $id === null ? null : new self($id);
    }

    public function run(callable $work): mixed
    {
        return Context::scope($work, hidden: ['shop' => $this->id]);
    }

    public function skills(): Disk
    {
        return Skills::disk('local', "shops/{$this->id}/skills");
    }
}
