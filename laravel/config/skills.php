<?php

declare(strict_types=1);

return [
    // Parent folders, each with one subfolder for each skill. The first to hold a name wins.
    'paths' => [resource_path('skills')],

    // Names of skills and procedures that no model is offered and nothing runs.
    'disabled' => [],

    // How many levels below a folder are searched, from 1 to 6.
    'depth' => 1,

    // Switch this off for folders that other people write: no link then leads out of them.
    'follow_links' => true,

    // The most characters of catalog in a prompt. Past it, the model searches.
    'budget' => 64_000,

    // The most bytes of a bundled file in one reply. A larger file is read in parts.
    'max_bytes' => 262_144,

    // Moves a conversation's catalog out of the tool's description, for providers that cap its length.
    'catalog_in_system_prompt' => false,

    // Where the extension is missing, leaves an agent's skills to laravel/ai's own loader, which lacks Skillet's guards.
    'fallback' => env('SKILLS_FALLBACK', false),

    // Classes that conversations and procedures can ask for by name.
    'tools' => [],
    'procedures' => [],

    // An OpenAI-compatible Chat Completions API, for conversations and procedures. laravel/ai agents do not use it.
    'model' => [
        'url' => env('SKILLS_MODEL_URL'), // The base, such as https://api.openai.com/v1
        'key' => env('SKILLS_MODEL_KEY'),
        'name' => env('SKILLS_MODEL_NAME'),
        'timeout' => 60, // Seconds for each request.
        'retries' => 2, // After a 429 or a 5xx.
        'max_retry_wait' => 30, // Seconds, whatever Retry-After says.
        'max_steps' => 10, // Requests for each prompt.
    ],
];
