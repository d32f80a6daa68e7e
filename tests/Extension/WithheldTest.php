<?php

declare(strict_types=1);

namespace Skillet\Tests\Extension;

use Skillet\LoadSkill;
use Skillet\Skill;

/** What never reaches a model. */
final class WithheldTest extends TestCase
{
    use EveryKindOfSource;

    public const string KEY = "-----BEGIN RSA PRIVATE KEY-----\nDUMMY\n-----END RSA PRIVATE KEY-----\n";

    public const string CERTIFICATE = "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n";

    public function testTheRulesAreTheSameForEveryKindOfSource(): void
    {
        $secrets = [
            'credentials.json' => 'DUMMY',
            'config/Auth.JSON' => 'DUMMY',
            'id_rsa' => 'DUMMY',
            'shop.p12' => 'DUMMY',
            'oauth-private.key' => self::KEY,
            'chain.pem' => str_repeat(self::CERTIFICATE, 1000) . self::KEY,
            'wide.pem' => mb_convert_encoding("\u{FEFF}" . self::KEY, 'UTF-16LE'),
            'binary.key' => "\x30\x82\x04\xBE\x02\x01\x00DUMMY",
            'deploy_key' => self::KEY,
            'service-account.json' => json_encode(['private_key' => self::KEY]),
        ];
        $backups = array_fill_keys(['SKILL.md.bak', 'auth.json~', 'n.md.orig'], 'DUMMY');
        $unsaid = array_fill_keys(['.env', 'evals/evals.json', 'evals/files/n.md', 'node_modules/n.js'], 'DUMMY');
        $public = [
            'ca.pem' => self::CERTIFICATE,
            'credentials.md' => 'Paste it here: ' . self::KEY,
            'evals.md' => 'On evals.',
            'id_rsa.pub' => 'ssh-rsa AAAA',
            'refs/evals/n.md' => 'Note.',
            'secret-patterns.json' => '{"rsa": "-----BEGIN RSA PRIVATE KEY-----"}',
            'slides.key' => 'Slides.',
        ];

        foreach ($this->everyKind(['a' => $secrets + $backups + $unsaid + $public]) as $kind => $catalog) {
            $tool = new LoadSkill($catalog);
            self::assertSame(array_keys($public), $catalog->get('a')->files(), $kind);
            foreach (array_keys($secrets + $backups + $unsaid) as $path) {
                foreach ([$path, "{$path}#part=1", strtoupper($path)] as $sent) {
                    self::assertStringNotContainsString(
                        'DUMMY',
                        $tool->handle(['name' => 'a', 'path' => $sent]),
                        $sent,
                    );
                }
            }
            self::assertEquals(
                ['file-secret' => count($secrets), 'file-backup' => count($backups)],
                array_count_values(array_column($catalog->validate(), 'code')),
                $kind,
            );
        }
    }

    public function testALinkDoesNotMakeAWithheldFilePublic(): void
    {
        $this->folder->write([
            'skills/a/SKILL.md' => self::FINE,
            'skills/a/server.pem' => 'Bag attributes: ' . self::KEY,
            'skills/a/evals/evals.json' => 'DUMMY',
            'skills/a/n.md' => ['link' => 'server.pem'],
            'skills/a/cases' => ['link' => 'evals'],
            'skills/a/self' => ['link' => '.'],
        ]);

        self::assertSame([], $this->catalog()->get('a')->files());
        foreach (['n.md', 'cases/evals.json', 'self/evals/evals.json'] as $path) {
            self::assertSame("File [{$path}] is not bundled with skill [a].", $this->ask('a', $path));
        }
    }

    public function testAGivenPathIsListedInsideTheSkill(): void
    {
        $skill = new Skill('a', 'Fine.', '', ['../up.md' => 'Up.', './n.md' => 'Hidden.', 'n.md' => 'Note.']);

        self::assertSame(['n.md', 'up.md'], $skill->files());
        self::assertSame(['Up.', 'Up.', 'Note.'], array_map($skill->read(...), ['../up.md', 'up.md', 'n.md']));
        self::assertSame(['file-unlisted'], array_column($skill->validate(), 'code'));
    }
}
