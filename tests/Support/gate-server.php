<?php

declare(strict_types=1);

// gate-server.php COUNT: a model that answers only once COUNT requests wait, and prints how many did. A client that sends one at a time hangs.
$server = stream_socket_server('tcp://127.0.0.1:0');
echo stream_socket_get_name($server, remote: false), "\n";
$body = json_encode([
    'choices' => [['message' => ['role' => 'assistant', 'content' => 'No.'], 'finish_reason' => 'stop']],
]);
$waiting = [];
$answered = [];

while (true) {
    [$ready, $none] = [[$server], null];
    if (stream_select($ready, $none, $none, 0, 100_000) === 1) {
        $waiting[] = stream_socket_accept($server);
        continue;
    }
    if (count($waiting) >= (int) $argv[1]) {
        echo count($waiting), "\n";
        foreach ($waiting as $client) {
            fwrite(
                $client,
                "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: " . strlen($body) . "\r\n\r\n{$body}",
            );
        }
        // Kept open, since closing with the request unread would reset the connection.
        array_push($answered, ...array_splice($waiting, 0));
    }
}
