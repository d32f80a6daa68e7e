<?php

declare(strict_types=1);

namespace Skillet\Laravel\Mcp;

use Illuminate\Http\Request;
use Illuminate\Support\Arr;
use Illuminate\Support\Facades\Gate;

/** Who may read skills over HTTP. */
final class Access
{
    /** @throws ProtocolError */
    public static function check(Request $request): void
    {
        $isLocal = app()->environment('local') === true;
        $origin = $request->headers->get('Origin');
        if ($origin !== null && !self::trusts($origin, $isLocal)) {
            throw ProtocolError::invalidRequest('Pages of this origin may not read skills.', 403);
        }
        if (!$isLocal && !Gate::allows('readSkills', [$request])) {
            throw ProtocolError::invalidRequest("The app's readSkills gate does not allow this request.", 403);
        }
    }

    /** The request's own host proves nothing: after DNS rebinding it is the foreign page's too. */
    private static function trusts(string $origin, bool $isLocal): bool
    {
        if ($isLocal && preg_match('~\Ahttps?://(localhost|127\.0\.0\.1|\[::1\])(:\d+)?\z~', $origin) === 1) {
            return true;
        }
        $named = array_filter([config('app.url'), ...Arr::wrap(config('cors.allowed_origins'))], is_string(...));

        return in_array($origin, array_map(self::originOf(...), $named), strict: true);
    }

    /** As a browser writes it. Null for a wildcard. */
    private static function originOf(string $url): ?string
    {
        $parts = [];

        return preg_match('~\A([a-z-]+://[^/?#*]+?)(?::80|:443)?(?:[/?#]|\z)~', strtolower($url), $parts) === 1
            ? $parts[1]
            : null;
    }
}
