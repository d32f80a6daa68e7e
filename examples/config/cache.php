<?php

declare(strict_types=1);

// An approval is spent through the cache, so every process has to share the store.
return [
    'default' => 'file',
];
