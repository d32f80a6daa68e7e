<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel\Fixtures;

use Illuminate\Database\Eloquent\Model;
use Illuminate\Database\Eloquent\Relations\BelongsToMany;
use Illuminate\Database\Eloquent\Relations\HasMany;
use Illuminate\Support\Facades\DB;

/** A tenant. */
final class Shop extends Model
{
    public $timestamps = false;
    protected $guarded = [];

    public static function withSkill(string $shop, string $skill, ?string $markdown = null): self
    {
        DB::unprepared(<<<'SQL'
            create table if not exists shops (id integer primary key, name);
            create table if not exists skills (id integer primary key, shop_id integer, name, markdown, files);
            create table if not exists shares (shop_id integer, skill_row_id integer, name default 'of-the-pivot');
            SQL);
        $created = self::create(['name' => $shop]);
        $created->sharedSkills()->attach($created
            ->skills()
            ->create([
                'name' => $skill,
                'markdown' =>
                    $markdown ?? "---\nname: {$skill}\ndescription: Private to {$shop}.\n---\nBody of {$shop}.",
            ]));

        return $created;
    }

    public function skills(): HasMany
    {
        return $this->hasMany(SkillRow::class);
    }

    public function sharedSkills(): BelongsToMany
    {
        return $this->belongsToMany(SkillRow::class, 'shares');
    }
}
