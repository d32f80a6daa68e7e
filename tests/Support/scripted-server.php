<?php

declare(strict_types=1);

// A router for `php -S`. It records each request, and answers with the next reply in replies.json.
$folder = getenv('SCRIPT_FOLDER');
$position = count(glob("{$folder}/request-*"));
file_put_contents(
    sprintf('%s/request-%03d', $folder, $position),
    json_encode([
        'uri' => $_SERVER['REQUEST_URI'],
        'headers' => array_change_key_case(getallheaders()),
        'body' => file_get_contents('php://input'),
    ]),
);

$reply = json_decode(file_get_contents("{$folder}/replies.json"), associative: true)[$position] ?? ['status' => 418];
usleep((int) (1e6 * ($reply['delay'] ?? 0)));
http_response_code($reply['status'] ?? 200);
foreach ($reply['headers'] ?? [] as $name => $value) {
    header("{$name}: {$value}");
}
if (!array_key_exists('pieces', $reply)) {
    echo is_string($reply['body'] ?? '') ? $reply['body'] ?? '' : json_encode($reply['body']);

    return;
}

// Chunked, as providers send it. A null holds back the rest until the test has called release().
header('Content-Type: text/event-stream');
header('Transfer-Encoding: chunked');
foreach ($reply['pieces'] as $piece) {
    while ($piece === null && !file_exists("{$folder}/released")) {
        usleep(2000);
    }
    echo $piece === null ? '' : dechex(strlen($piece)) . "\r\n{$piece}\r\n";
    flush();
}
echo "0\r\n\r\n";
