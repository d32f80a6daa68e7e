<?php

declare(strict_types=1);

use App\Http\Controllers\ChatController;
use App\Http\Controllers\SalesReport;
use Illuminate\Support\Facades\Route;

// The example has no users. A real app puts these behind its login, and checks whose chat it is.
Route::post('/chats/{chat}', [ChatController::class, 'send'])->whereAlphaNumeric('chat');
Route::post('/chats/{chat}/approvals', [ChatController::class, 'decide'])->whereAlphaNumeric('chat');

Route::post('/sales-report', SalesReport::class);
