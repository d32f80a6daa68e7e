<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel\Fixtures;

use Illuminate\Database\Eloquent\Model;

final class SkillRow extends Model
{
    public $timestamps = false;
    protected $table = 'skills';
    protected $guarded = [];
}
