<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel\Scripts;

use App\Http\Controllers\SalesReport;
use Illuminate\Http\UploadedFile;
use Illuminate\Support\Facades\Route;
use Illuminate\Testing\TestResponse;
use PHPUnit\Framework\Attributes\TestWith;
use Skillet\Tests\Support\Php;

/** The example app's controller and skill. */
final class SalesReportTest extends TestCase
{
    private function upload(string $csv): TestResponse
    {
        // Skips the test where there is no Python.
        self::script('py', '');
        config(['skills.paths' => [Php::ROOT . '/examples/resources/skills']]);
        Route::post('/sales-report', SalesReport::class);

        return $this->post('/sales-report', ['orders' => UploadedFile::fake()->createWithContent('a.csv', $csv)]);
    }

    #[TestWith(["product,quantity,price\nLid | glass,1,9.50\nSkillet,2,40\nSkillet,1,39.99\n"])]
    #[TestWith([
        "\u{feff}Price;Product;Quantity\r\n9,50;\"Lid | glass\";1\r\n40;Skillet;2\r\n39,99;Skillet;1\r\n;;\r\n",
    ])]
    public function test_an_uploaded_csv_becomes_a_report(string $csv): void
    {
        $response = $this->upload($csv);

        self::assertSame(200, $response->status(), $response->content());
        self::assertStringEndsWith(
            "| Skillet | 3 | 119.99 |\n| Lid \\| glass | 1 | 9.50 |\n\nTotal: 129.49\n",
            $response->content(),
        );
    }

    #[TestWith(["product,price\n", 'lacks these columns: quantity'])]
    #[TestWith(["product,quantity,price\nLid,1,2\nPan,1,1,000\n", 'Line 3'])]
    #[TestWith(["product,quantity,price\nPo\xeale,1,2\n", 'not UTF-8'])]
    public function test_a_bad_file_is_told_why(string $csv, string $reason): void
    {
        $response = $this->upload($csv);

        self::assertSame(422, $response->status());
        self::assertStringContainsString($reason, $response->content());
    }
}
