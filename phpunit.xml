<?xml version="1.0" encoding="UTF-8"?>
<phpunit bootstrap="tests/bootstrap.php" cacheDirectory=".phpunit.cache" colors="true" defaultTestSuite="extension,laravel"
         failOnWarning="true" failOnNotice="true" failOnRisky="true" displayDetailsOnAllIssues="true">
    <testsuites>
        <testsuite name="extension">
            <directory>tests/Extension</directory>
        </testsuite>
        <testsuite name="laravel">
            <directory>tests/Laravel</directory>
        </testsuite>
        <testsuite name="system">
            <directory>tests/System</directory>
        </testsuite>
    </testsuites>
</phpunit>
