<?php

declare(strict_types=1);

// A router for `php -S` that serves its folder, and fails in the way that the first part of a path asks for.
[, $fault, $path] = explode('/', $_SERVER['REQUEST_URI'], 3) + [2 => ''];

switch ($fault) {
    case 'moved':
        header("Location: /{$path}");
        break;
    case 'down':
        http_response_code(503);
        break;
    case 'cut':
        header('Content-Length: 1000');
        echo 'PK';
        break;
    default:
        return false;
}
