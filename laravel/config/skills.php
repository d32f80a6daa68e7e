<?php

declare(strict_types=1);

use Skillet\Laravel\Scripts\Script;

return [
    // Parent folders, each with one subfolder for each skill. The first to hold a name wins.
    'paths' => [resource_path('skills')],

    // Composer packages whose skills come after those, such as acme/billing or acme/*.
    'packages' => [],

    // Names of skills and procedures that no model is offered and nothing runs.
    'disabled' => [],

    // How many levels below a folder are searched, from 1 to 6.
    'depth' => 1,

    // With null, a source in the app's code may link anywhere in that code but storage, and any other only into itself.
    // With false no link leaves its source, a list of folders lets links lead into those, and true is anywhere.
    'follow_links' => null,

    // The most characters of catalog in a prompt. Past it, the model searches.
    'budget' => 64_000,

    // The most bytes of a bundled file in one reply. A larger file is read in parts.
    'max_bytes' => 262_144,

    // Moves a conversation's catalog out of the tool's description, for providers that cap its length.
    'catalog_in_system_prompt' => false,

    // Where the extension is missing, leaves an agent's skills to laravel/ai's own loader, which lacks Skillet's guards.
    // In production it throws all the same.
    'fallback' => env('SKILLS_FALLBACK', false),

    // Classes that conversations and procedures can ask for by name.
    'tools' => [],
    'procedures' => [],

    // For Skills::script() and RunScript. No script runs until the app uses one of them.
    'scripts' => [
        // By extension: Python, shell, Node and PHP. Add a program on the sandbox's PATH, or a list of it and its options.
        'interpreters' => [...Script::INTERPRETERS],
        'folders' => [], // Readable by every script, such as a virtualenv. Each one's bin/ comes first on PATH.
        'timeout' => 30, // Seconds.
        'memory' => 536_870_912, // Bytes, of all of a run's processes.
        'processes' => 64, // Threads count too.
        'output' => 65_536, // Bytes of each stream.
        'disk' => 268_435_456, // Bytes of files, in the workspace and /tmp together.
        'files' => 10_000, // Files and folders there.
    ],

    // An OpenAI-compatible Chat Completions API, for conversations and procedures. laravel/ai agents do not use it.
    'model' => [
        'url' => env('SKILLS_MODEL_URL'), // The base, such as https://api.openai.com/v1
        'key' => env('SKILLS_MODEL_KEY'),
        'name' => env('SKILLS_MODEL_NAME'),
        'options' => [], // More fields for each request, such as ['reasoning_effort' => 'none'].
        'headers' => [],
        'timeout' => 60, // Seconds for each request.
        'retries' => 2, // After a failure that may pass, such as a 429 or a 5xx.
        'max_retry_wait' => 30, // Seconds, whatever Retry-After says.
        'max_steps' => 10, // Requests for each prompt.
        'max_reply_bytes' => 8_388_608, // Of one reply.
        'max_calls' => 64, // In one reply.
        'max_result_bytes' => 2_097_152, // Of the tools' results in one step.
    ],
];
