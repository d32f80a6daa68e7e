<?php

declare(strict_types=1);

namespace App\Http\Controllers;

use App\Shop;
use Illuminate\Http\Request;
use Illuminate\Http\Response;
use Illuminate\Validation\ValidationException;
use Skillet\Laravel\Facades\Skills;
use Skillet\Laravel\Rules\ValidSkill;

final class SkillController
{
    public function store(Request $request): Response
    {
        $skill = ValidSkill::read($request->validate(['skill' => ['required', new ValidSkill()]])['skill']);
        if (Skills::catalog([resource_path('locked-skills')])->has($skill->name)) {
            throw ValidationException::withMessages(['skill' => "A shop cannot replace [{$skill->name}]."]);
        }
        (new Shop($request->user()->shop_id))->skills()->put($skill);

        return response()->noContent();
    }

    public function destroy(Request $request, string $name): Response
    {
        abort_unless(
            (new Shop($request->user()->shop_id))
                ->skills()
                ->delete($name),
            404,
        );

        return response()->noContent();
    }
}
