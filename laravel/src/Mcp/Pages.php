<?php

declare(strict_types=1);

namespace Skillet\Laravel\Mcp;

use Skillet\SkillCatalog;

/** The two listings. A cursor names the last skill of its page, so a skill that comes or goes shifts no other. */
final readonly class Pages
{
    private const int SKILLS = 100;

    /** Ends a page early, where skills have hundreds of files each. */
    private const int BYTES = 1024 * 1024;

    public function __construct(
        private SkillCatalog $catalog,
    ) {}

    /** @return array<string, mixed> */
    public function entries(Params $params): array
    {
        [$page, $next] = $this->page($params);

        return ['skills' => new Encoded('[' . implode(',', array_column($page, 'entry')) . ']'), ...$next];
    }

    /** @return array<string, mixed> */
    public function resources(Params $params): array
    {
        [$page, $next] = $this->page($params);
        $describe = static fn(Served $served): array => [
            'uri' => (new Uri($served->skill->name))->toString(),
            'name' => $served->skill->name,
            'description' => data_get(json_decode($served->entry, associative: true), 'frontmatter.description'),
            'mimeType' => 'text/markdown',
        ];

        return ['resources' => array_map($describe, $page), ...$next];
    }

    /** @return array{list<Served>, array{nextCursor?: string}} */
    private function page(Params $params): array
    {
        $after = $params->get('cursor') === null ? '' : self::nameIn($params->text('cursor'));
        [$page, $bytes, $last] = [[], 0, ''];
        foreach ($this->catalog->names() as $name) {
            if (strcmp($name, $after) <= 0) {
                continue;
            }
            if (count($page) === self::SKILLS || $bytes > self::BYTES) {
                return [$page, ['nextCursor' => base64_encode((new Uri($last))->toString())]];
            }
            $served = Served::find($this->catalog, $name);
            if ($served !== null) {
                $page[] = $served;
                $bytes += strlen($served->entry);
                $last = $name;
            }
        }

        return [$page, []];
    }

    private static function nameIn(string $cursor): string
    {
        return (
            Uri::parse((string) base64_decode($cursor, strict: true))->skill ?? throw ProtocolError::invalidParams(
                'The cursor is not one that this server gave.',
            )
        );
    }
}
