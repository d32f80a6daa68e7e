<?php

declare(strict_types=1);

use App\Http\Controllers\SkillController;
use Illuminate\Auth\Middleware\Authenticate;
use Illuminate\Support\Facades\Route;

// The example has no way to sign in. In an app, these are among the routes of a shop's staff.
Route::middleware(Authenticate::class)->group(static function (): void {
    Route::post('/skills', [SkillController::class, 'store']);
    Route::delete('/skills/{name}', [SkillController::class, 'destroy']);
});
