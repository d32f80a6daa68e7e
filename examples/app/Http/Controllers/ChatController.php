<?php

declare(strict_types=1);

namespace App\Http\Controllers;

use App\Ai\Agents\SupportAgent;
use App\Ai\Tools\FindOrder;
use App\Ai\Tools\RefundOrder;
use Illuminate\Http\JsonResponse;
use Illuminate\Http\Request;
use Illuminate\Support\Facades\Cache;
use Skillet\Laravel\ApprovalException;
use Skillet\Laravel\Conversation;
use Skillet\Laravel\Facades\Skills;
use Skillet\Laravel\ModelException;
use Skillet\Laravel\Stream;

final readonly class ChatController
{
    private const int KEPT_PROMPTS = 20;

    public function __construct(
        private SupportAgent $agent,
    ) {}

    public function send(Request $request, string $chat): Stream
    {
        $request->validate(['message' => 'required|string']);
        $conversation = $this->open($chat);
        $conversation->keepLast(self::KEPT_PROMPTS);

        return $conversation->stream($request->input('message'))->finally(fn() => $this->store($chat, $conversation));
    }

    public function decide(Request $request, string $chat): JsonResponse
    {
        $request->validate(['decisions' => 'present|array']);
        $conversation = $this->open($chat);
        try {
            $result = $conversation->resume($request->input('decisions'));
        } catch (ApprovalException $again) {
            // A second click. Its copy of the history is stale, so it is not stored.
            return response()->json(['message' => $again->getMessage()], 409);
        } catch (ModelException $failure) {
            // The refund may have gone through before the model failed.
            $this->store($chat, $conversation);

            throw $failure;
        }
        $this->store($chat, $conversation);

        return response()->json(['content' => $result->content, 'pending' => $conversation->pending()]);
    }

    private function open(string $chat): Conversation
    {
        return Skills::conversation(
            $this->agent->instructions(),
            $this->agent->skills(),
            tools: [FindOrder::class, RefundOrder::class],
            values: ['customer' => 7],
            history: Cache::get("chats.{$chat}", []),
        );
    }

    /** The cache stands in for the shop's database. */
    private function store(string $chat, Conversation $conversation): void
    {
        Cache::put("chats.{$chat}", $conversation->history(), now()->addDay());
    }
}
