<?php

declare(strict_types=1);

namespace Skillet\Tests\Extension;

use Skillet\LoadSkill;
use Skillet\Skill;
use Skillet\SkillException;

/** A key is told by its content, whatever the file's name. */
final class PrivateKeyTest extends TestCase
{
    use EveryKindOfSource;

    public function testAKeyUnderAnyNameLeavesByNoWay(): void
    {
        $lines = str_repeat('Ab+/', 16) . "\nDUMMY";
        $key = str_replace('DUMMY', $lines, WithheldTest::KEY);
        $keys = [
            'notes.dat' => WithheldTest::KEY,
            'notes.md' => "\u{FEFF}" . WithheldTest::KEY,
            'server.crt' => str_repeat(WithheldTest::CERTIFICATE, 1000) . $key,
            'deploy.yml' => "host: shop\nkey: |\n  " . str_replace("\n", "\r\n  ", $key),
            'cloud.json' => json_encode(['notes' => str_repeat('n', 9000), 'private_key' => $key]),
            'large.txt' => str_repeat("Notes.\n", 40_000) . $key,
            'putty.txt' => "PuTTY-User-Key-File-3: ssh-ed25519\nDUMMY",
        ];

        foreach ($this->everyKind(['a' => $keys + ['n.md' => 'Note.']]) as $kind => $catalog) {
            $skill = $catalog->get('a');
            foreach (array_keys($keys) as $path) {
                $reply = (new LoadSkill($catalog))->call(['name' => 'a', 'path' => "{$path}#part=1"]);
                self::assertSame('file-secret', $reply->code, "{$kind}: {$path}");
                try {
                    self::fail($skill->bytes($path));
                } catch (SkillException $refusal) {
                    self::assertSame('file-secret', $refusal->diagnostic->code);
                }
            }
            self::assertSame(['SKILL.md', 'n.md'], array_keys($skill->manifest()));
            self::assertSame(['n.md'], Skill::fromArchive($skill->toArchive())->files());
            self::assertSame(array_fill(0, count($keys), 'file-secret'), array_column($skill->validate(), 'code'));
        }
    }

    public function testATextAboutKeysIsServed(): void
    {
        $with = static fn($inside) => str_replace('DUMMY', $inside, WithheldTest::KEY);
        $texts = [
            'api-key.txt' => 'It starts with -----BEGIN PRIVATE KEY----- and ends with -----END PRIVATE KEY-----.',
            'ca.crt' => str_replace('AAAA', str_repeat('A', 64), WithheldTest::CERTIFICATE),
            'jwt.md' => "# Sign\n\n```\n{$with(str_repeat('A', 64))}```\n",
            'secrets.txt' => "-----BEGIN RSA PRIVATE KEY-----\n-----BEGIN EC PRIVATE KEY-----\n",
            'service-account.example.json' => json_encode(['private_key' => $with('YOUR_KEY_HERE')]),
            'template.pem' => $with('MIIEvQ...'),
        ];

        foreach ($this->everyKind(['a' => $texts]) as $catalog) {
            $skill = $catalog->get('a');
            self::assertSame(array_values($texts), array_map($skill->read(...), $skill->files()));
            self::assertSame([], $skill->validate());
        }
    }
}
