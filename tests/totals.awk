# Sums the lines "NAME: N passed, N failed" of test logs. A log that has none belongs to a test that crashed.
/^(FAIL|SKIP) / && !/\(exit status: [0-9]+\)$/ || /:[FE]:unit:/ { print }
/^[a-z]+: [0-9]+ passed, [0-9]+ failed/ {
    passed += $2
    failed += $4
    counted[FILENAME] = 1
    if ($4 > 0)
        faulty[FILENAME] = 1
}
/^(FAIL|ERROR) .*\(exit status: [0-9]+\)$/ && !(FILENAME in faulty) { delete counted[FILENAME] }
END {
    for (i = 1; i < ARGC; i++)
        if (!(ARGV[i] in counted)) {
            print "FAIL " ARGV[i] ": the test program did not end well"
            failed++
        }
    printf "%d passed, %d failed\n", passed, failed
    exit failed > 0
}
