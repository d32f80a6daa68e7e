<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel\Fixtures;

use Illuminate\Database\Eloquent\Model;
use Illuminate\Database\Eloquent\Relations\BelongsTo;

final class SkillRow extends Model
{
    public $timestamps = false;
    protected $table = 'skills';
    protected $guarded = [];

    public function shop(): BelongsTo
    {
        return $this->belongsTo(Shop::class);
    }
}
