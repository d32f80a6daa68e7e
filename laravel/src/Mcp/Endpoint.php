<?php

declare(strict_types=1);

namespace Skillet\Laravel\Mcp;

use Illuminate\Foundation\Http\Middleware\VerifyCsrfToken;
use Illuminate\Http\Request;
use Illuminate\Http\Response;
use Illuminate\Routing\Route;
use Illuminate\Session\Middleware\StartSession;
use Illuminate\Support\Facades\Route as Router;
use Illuminate\View\Middleware\ShareErrorsFromSession;
use Throwable;

/** The server over HTTP. */
final class Endpoint
{
    /** In the route's action, which route:cache keeps and no URI parameter can set. */
    private const string AGENT = 'skillet_agent';

    /** A client has no cookie or token to send, so routes/web.php must not ask for one. The last is Laravel 13's. */
    private const array STATEFUL = [
        StartSession::class,
        ShareErrorsFromSession::class,
        VerifyCsrfToken::class,
        'Illuminate\Foundation\Http\Middleware\PreventRequestForgery',
    ];

    /** It takes every method, so that no fallback route or error page answers a client's GET. */
    public static function route(string $uri, ?string $agent): Route
    {
        $route = Router::any($uri, ['uses' => '\\' . self::class . '@handle', self::AGENT => $agent]);

        return $route->withoutMiddleware(self::STATEFUL);
    }

    public static function isRouted(): bool
    {
        return collect(Router::getRoutes()->getRoutes())->contains(self::owns(...));
    }

    /** For the exception handler. Laravel refuses a body past post_max_size before it looks for a route. */
    public static function renderTooLarge(Request $request): ?Response
    {
        $isOwn = rescue(static fn(): bool => self::owns(Router::getRoutes()->match($request)), false, report: false);

        return $isOwn ? self::response(ProtocolError::tooLarge()->answer()) : null;
    }

    public function handle(Request $request): Response
    {
        try {
            $answer = self::answer($request);
        } catch (ProtocolError $error) {
            $answer = $error->answer();
        } catch (Throwable $failure) {
            report($failure);
            $answer = ProtocolError::invalidRequest("The gate failed. The app's log says why.", 403)->answer();
        }

        return self::response($answer);
    }

    private static function owns(Route $route): bool
    {
        return ltrim((string) $route->getControllerClass(), '\\') === self::class;
    }

    private static function response(Answer $answer): Response
    {
        return new Response($answer->json, $answer->status, [
            'Content-Type' => 'application/json',
            'Cache-Control' => 'private, no-store',
            'Allow' => 'POST',
        ]);
    }

    private static function answer(Request $request): Answer
    {
        Access::check($request);
        if ($request->getRealMethod() !== 'POST') {
            throw ProtocolError::invalidRequest('Send each message as a POST.', 405);
        }
        $agent = $request->route()?->getAction(self::AGENT);
        $server = new Server(is_string($agent) ? $agent : null);

        return $server->answer($request->getContent(), new Headers($request->headers));
    }
}
