<?xml version="1.0" encoding="UTF-8"?>
<phpunit bootstrap="tests/bootstrap.php" cacheDirectory=".phpunit.cache" colors="true"
         failOnWarning="true" failOnNotice="true" failOnRisky="true" displayDetailsOnAllIssues="true">
    <testsuites>
        <testsuite name="extension">
            <directory>tests/Extension</directory>
        </testsuite>
        <testsuite name="laravel">
            <directory>tests/Laravel</directory>
        </testsuite>
    </testsuites>
</phpunit>
