<?php

declare(strict_types=1);

namespace Skillet\Benches;

use Random\Randomizer;

/** Stand-ins for when no folder is given: made-up words, in the shapes and sizes that public skills have. */
final readonly class GeneratedSkills
{
    /** @var list<string> */
    private array $words;

    public function __construct(
        private Randomizer $random,
    ) {
        $this->words = array_map(
            static fn(): string => $random->getBytesFromString('eeettaaooiinnssrhldcumfpgwyb', $random->getInt(3, 9)),
            range(0, 20_000),
        );
    }

    /** @return list<string> */
    public function take(int $count): array
    {
        return array_map($this->skill(...), range(1, $count));
    }

    private function skill(int $number): string
    {
        $shape = $this->random->getInt(1, 100);
        $description = 'Use when ' . $this->sentence($this->random->getInt(15, 70));
        $description = match (true) {
            $shape <= 65 => $description,
            $shape <= 82 => "\"{$description}\"",
            default => ">\n  " . wordwrap($description, 76, "\n  "),
        };
        $metadata = ($number % 3) === 0
            ? "license: MIT\nmetadata:\n  owner: {$this->sentence(1)}\n  version: \"1.{$number}\"\n"
            : '';
        $body = wordwrap($this->sentence($this->random->getInt(200, 2000)), 100);

        return "---\nname: {$this->sentence(1)}-{$number}\ndescription: {$description}\n{$metadata}---\n\n{$body}\n";
    }

    /** A few words are common and most are rare, as in real text. */
    private function sentence(int $length): string
    {
        return implode(' ', array_map(
            fn(): string => $this->words[(int) 20_000 ** $this->random->nextFloat()],
            range(1, $length),
        ));
    }
}
