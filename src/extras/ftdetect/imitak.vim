autocmd BufRead,BufNewFile *.imt setfiletype imitak
autocmd BufRead,BufNewFile *.dyn,*.dynamo setfiletype dynamo
