<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel;

use PHPUnit\Framework\TestCase;
use Skillet\Tests\Support\Folder;
use Skillet\Tests\Support\Php;

final class ExampleTest extends TestCase
{
    private static function artisan(string ...$arguments): string
    {
        return Php::succeed([Php::ROOT . '/scripts/php', Php::ROOT . '/examples/artisan', ...$arguments], environment: [
            'SKILLS_MODEL_URL' => '',
        ]);
    }

    public function test_the_demo_shows_three_tiers_and_labels_its_scripted_replies(): void
    {
        self::assertMatchesRegularExpression(
            '/Available skills.*<skill_content.*cookware \| 30.*SCRIPTED.*Cast-iron skillet.*\(scripted\) Yes/s',
            self::artisan('demo'),
        );
        self::assertStringContainsString('0 errors, 0 warnings', self::artisan(
            'skills:validate',
            '--strict',
            '--agent=SupportAgent',
        ));
    }

    public function test_the_demo_takes_a_users_folder(): void
    {
        $folder = new Folder(['mine/SKILL.md' => Folder::md('description: My own.'), 'mine/a.md' => 'My file.']);

        self::assertMatchesRegularExpression('/- mine: My own\..*My file\./s', self::artisan('demo', $folder->path));
    }
}
