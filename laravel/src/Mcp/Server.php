<?php

declare(strict_types=1);

namespace Skillet\Laravel\Mcp;

use Skillet\Laravel\Catalog\Catalogs;
use Skillet\Laravel\Catalog\SkillTool;
use Skillet\Laravel\Sources\AgentSources;
use Skillet\SkillCatalog;
use stdClass;
use Throwable;

/** Answers one message, on any transport. It keeps nothing between two. */
final readonly class Server
{
    /** Skills change at any time, and may be one tenant's. */
    private const array UNCACHED = ['ttlMs' => 0, 'cacheScope' => 'private'];

    /** @param string|null $agent The class whose sources are served. Null is the default sources. */
    public function __construct(
        private ?string $agent,
    ) {}

    public function answer(string $json, ?Headers $headers = null): Answer
    {
        $id = null;
        try {
            $message = Message::parse($json);
            $id = $message->id;
            if ($id === null) {
                return Answer::none();
            }
            $headers?->check($message);

            return Answer::result($id, $this->result($message));
        } catch (ProtocolError $error) {
            return $error->answer($id);
        } catch (Throwable $failure) {
            report($failure);

            return ProtocolError::internal()->answer($id);
        }
    }

    /** @return array<string, mixed> */
    private function result(Message $message): array
    {
        [$params, $revision] = [$message->params(), $message->revision()];
        if (!$revision->isLegacy() || $message->method === 'server/discover') {
            $revision->requireMeta();
        }
        if ($revision->isLegacy() && in_array($message->method, ['initialize', 'ping'], strict: true)) {
            return $message->method === 'ping' ? [] : self::initialize($params->text('protocolVersion'));
        }

        $result = match ($message->method) {
            'server/discover' => ['supportedVersions' => Revision::SUPPORTED, 'capabilities' => self::capabilities()],
            'skills/list' => $this->pages()->entries($params),
            'skills/get' => $this->resources()->entry($params->text('uri')),
            'resources/list' => $this->pages()->resources($params),
            'resources/templates/list' => ['resourceTemplates' => []],
            'resources/read' => $this->resources()->file($params->text('uri')),
            'resources/directory/read' => $this->resources()->folder($params->text('uri')),
            'tools/list' => ['tools' => $this->tools()],
            'tools/call' => $this->call($params),
            default => throw ProtocolError::unknownMethod($message),
        };

        return [
            'resultType' => 'complete',
            ...$result,
            ...self::UNCACHED,
            '_meta' => ['io.modelcontextprotocol/serverInfo' => self::identity()],
        ];
    }

    /** @return array<string, mixed> */
    private static function initialize(string $wanted): array
    {
        $isKnown = in_array($wanted, Revision::LEGACY, strict: true);

        return [
            'protocolVersion' => $isKnown ? $wanted : Revision::LEGACY[0],
            'capabilities' => self::capabilities(),
            'serverInfo' => self::identity(),
        ];
    }

    /** @return array<string, mixed> */
    private static function capabilities(): array
    {
        return [
            'tools' => new stdClass(),
            'resources' => new stdClass(),
            'extensions' => ['io.modelcontextprotocol/skills' => ['directoryRead' => true]],
        ];
    }

    /** @return array{name: string, version: string} */
    private static function identity(): array
    {
        return ['name' => 'skillet', 'version' => (string) phpversion('skillet')];
    }

    /** @return list<array<string, mixed>> */
    private function tools(): array
    {
        $tool = Catalogs::tool($this->catalog());
        if ($tool->isEmpty()) {
            return [];
        }

        return [[
            'name' => SkillTool::NAME,
            'description' => $tool->description(),
            'inputSchema' => $tool->schema(),
            'annotations' => ['readOnlyHint' => true, 'openWorldHint' => false],
        ]];
    }

    /** @return array<string, mixed> */
    private function call(Params $params): array
    {
        if ($params->text('name') !== SkillTool::NAME) {
            throw ProtocolError::invalidParams('The only tool is ' . SkillTool::NAME . '.');
        }
        $tool = new SkillTool($this->catalog());
        $arguments = $params->object('arguments')->all;
        $reply = $tool->native->call($arguments);

        return [
            'content' => [['type' => 'text', 'text' => $tool->deliver($reply, $arguments)]],
            'isError' => $reply->kind === 'refusal',
        ];
    }

    private function pages(): Pages
    {
        return new Pages($this->catalog());
    }

    private function resources(): Resources
    {
        return new Resources($this->catalog());
    }

    private function catalog(): SkillCatalog
    {
        return Catalogs::enabled(AgentSources::of($this->agent));
    }
}
