<?php

declare(strict_types=1);

namespace App\Http\Controllers;

use Illuminate\Http\Request;
use Illuminate\Http\Response;
use Skillet\Laravel\Facades\Skills;
use Skillet\Laravel\Scripts\Workspace;

/** Turns an uploaded CSV into a report, with the script that the skill sales-report bundles. */
final class SalesReport
{
    public function __invoke(Request $request): Response
    {
        $request->validate(['orders' => ['required', 'file', 'max:10240']]);
        $workspace = (new Workspace())->put('orders.csv', $request->file('orders')->getContent());

        $result = Skills::script('sales-report', 'scripts/report.py', ['orders.csv', 'report.md'], $workspace);

        return $result->exitCode === 0 ? response($workspace->get('report.md'), 200, [
                'Content-Type' => 'text/markdown; charset=utf-8',
            ]) : response($result->errors, 422, ['Content-Type' => 'text/plain; charset=utf-8']);
    }
}
