#include "go_asm.h"
#include "textflag.h"

// ADD_INPUT adds the 32 weights of input first+AX to the units in Y0 and Y1.
#define ADD_INPUT(first) \
	SHLL   $6, AX                           \
	VPADDW ((first)*64)(SI)(AX*1), Y0, Y0   \
	VPADDW ((first)*64+32)(SI)(AX*1), Y1, Y1

#define ADD_PIT(i) \
	MOVBLZX (orderInputs_ours+i)(DI), AX   \
	ADD_INPUT(const_inOurs+16*i)           \
	MOVBLZX (orderInputs_theirs+i)(DI), AX \
	ADD_INPUT(const_inTheirs+16*i)

#define ADD_REST(i) \
	MOVWLZX (orderInputs_rest+2*i)(DI), AX \
	ADD_INPUT(0)

// func rankAVX2(weights *[inputs][orderUnits]int16, in *orderInputs) int
TEXT ·rankAVX2(SB), NOSPLIT, $0-24
	MOVQ  weights+0(FP), SI
	MOVQ  in+8(FP), DI
	VPXOR Y0, Y0, Y0
	VPXOR Y1, Y1, Y1
	ADD_PIT(0)
	ADD_PIT(1)
	ADD_PIT(2)
	ADD_PIT(3)
	ADD_PIT(4)
	ADD_PIT(5)
	ADD_REST(0)
	ADD_REST(1)
	ADD_REST(2)
	ADD_REST(3)
	ADD_REST(4)

	// Negative units count as zero.
	VPXOR        Y2, Y2, Y2
	VPMAXSW      Y2, Y0, Y0
	VPMAXSW      Y2, Y1, Y1
	VPSUBW       Y1, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPADDW       X1, X0, X0
	VPSHUFD      $0xee, X0, X1
	VPADDW       X1, X0, X0
	VMOVQ        X0, AX
	VZEROUPPER
	MOVQ         AX, BX
	SHRQ         $32, BX
	MOVWQSX      AX, CX
	MOVWQSX      BX, DX
	SARL         $16, AX
	SARL         $16, BX
	ADDL         BX, AX
	MOVLQSX      AX, AX
	ADDQ         CX, AX
	ADDQ         DX, AX
	MOVQ         AX, ret+16(FP)
	RET

// func prefetch(word *uint64)
TEXT ·prefetch(SB), NOSPLIT, $0-8
	MOVQ       word+0(FP), AX
	PREFETCHT0 (AX)
	RET

// func supportsAVX2() bool
TEXT ·supportsAVX2(SB), NOSPLIT, $0-1
	MOVB $0, ret+0(FP)
	XORL AX, AX
	CPUID
	CMPL AX, $7 // the highest leaf
	JLT  done
	MOVL $1, AX
	CPUID
	NOTL CX
	ANDL $(3<<27), CX // OSXSAVE and AVX
	JNE  done
	XGETBV            // of register 0, which CX now holds
	NOTL AX
	ANDL $6, AX       // the system saves the wide registers
	JNE  done
	MOVL $7, AX
	CPUID
	BTL  $5, BX       // AVX2
	SETCS ret+0(FP)

done:
	RET
