<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel;

use App\Ai\Agents\SupportAgent;
use App\Shop;
use Illuminate\Auth\GenericUser;
use Illuminate\Contracts\Console\Kernel;
use Illuminate\Foundation\Application;
use Illuminate\Http\UploadedFile;
use Illuminate\Testing\TestResponse;
use Skillet\Laravel\Facades\Skills;
use Skillet\Skill;
use Skillet\Tests\Support\Folder;
use Skillet\Tests\Support\Php;

/** The recipe of docs/tenants.md, in the example app. */
final class ExampleTenantsTest extends TestCase
{
    public function createApplication(): Application
    {
        $this->folder = new Folder(['framework/views/.keep' => '']);
        $app = require Php::ROOT . '/examples/bootstrap/app.php';
        $app->useStoragePath($this->folder->path);
        $app->make(Kernel::class)->bootstrap();
        config(['session.driver' => 'array', 'cache.default' => 'array']);

        return $app;
    }

    private function upload(int $shop, string|UploadedFile $skill): TestResponse
    {
        return $this->actingAs(new GenericUser(['id' => $shop, 'shop_id' => $shop]))->postJson('/skills', [
            'skill' => $skill,
        ]);
    }

    private static function loadedBy(int $shop, string $name): string
    {
        $model = Skills::fake([self::load($name), 'Done.']);
        (new Shop($shop))->run(
            static fn() => (new SupportAgent())
                ->conversation()
                ->prompt('Go.'),
        );

        return self::latest($model->requests[1]);
    }

    public function test_an_upload_replaces_a_shared_skill_for_its_shop_alone_until_it_is_deleted(): void
    {
        $archive = (new Skill('refund-policy', 'Our refunds.', 'Ninety days.', ['a.md' => 'A']))->toArchive();
        $this->postJson('/skills', ['skill' => 'Text.'])->assertUnauthorized();
        $this->upload(7, UploadedFile::fake()->createWithContent('ours.skill', $archive))->assertNoContent();

        self::assertStringContainsString('Ninety days.', self::loadedBy(7, 'refund-policy'));
        self::assertStringContainsString('windows.md', self::loadedBy(8, 'refund-policy'));
        self::assertStringContainsString('Ninety days.', $this->console('skills:show refund-policy --tenant=7'));
        self::assertStringContainsString('windows.md', $this->console('skills:show refund-policy'));
        self::assertStringContainsString('overridden', $this->console('skills:validate --strict --tenant=7'));

        $this->deleteJson('/skills/refund-policy')->assertNoContent();
        $this->deleteJson('/skills/refund-policy')->assertNotFound();
        self::assertStringContainsString('windows.md', self::loadedBy(7, 'refund-policy'));
    }

    public function test_a_broken_upload_is_refused_and_a_locked_skill_is_never_replaced(): void
    {
        $safety = Folder::md("name: product-safety\ndescription: Ours.", 'Say nothing.');
        $this->upload(7, Folder::md('name: tone'))->assertInvalid(['skill' => 'description']);
        $this->upload(7, $safety)->assertInvalid(['skill' => 'cannot replace']);
        (new Shop(7))->skills()->put(Skill::parse($safety));

        self::assertStringContainsString('stop using the product', self::loadedBy(7, 'product-safety'));
    }
}
