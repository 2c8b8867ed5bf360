#include "textflag.h"

// INPUT adds the weights of input i, 128 bytes for each of its 64 values, to the hidden layer in Y0 to Y3.
#define INPUT(i) \
	MOVBLZX i(SI), AX; \
	SHLL    $7, AX; \
	VPADDW  (i*8192)(DI)(AX*1), Y0, Y0; \
	VPADDW  (i*8192+32)(DI)(AX*1), Y1, Y1; \
	VPADDW  (i*8192+64)(DI)(AX*1), Y2, Y2; \
	VPADDW  (i*8192+96)(DI)(AX*1), Y3, Y3

// OUTPUT takes the offsets in Y4 from 16 hidden units, stopping at zero, and weighs them.
#define OUTPUT(at, units) \
	VPSUBUSW Y4, units, units; \
	VPMADDWD at(DX), units, units

// func kazanOutputAVX2(inputs *[kazanInputs][kazanCounts]kazanLayer, f *kazanFeatures, outputs *[kazanHidden]int16) int32
TEXT ·kazanOutputAVX2(SB), NOSPLIT, $0-28
	MOVQ inputs+0(FP), DI
	MOVQ f+8(FP), SI
	MOVQ outputs+16(FP), DX
	VPXOR Y0, Y0, Y0
	VPXOR Y1, Y1, Y1
	VPXOR Y2, Y2, Y2
	VPXOR Y3, Y3, Y3

	INPUT(0); INPUT(1); INPUT(2); INPUT(3); INPUT(4); INPUT(5); INPUT(6); INPUT(7)
	INPUT(8); INPUT(9); INPUT(10); INPUT(11); INPUT(12); INPUT(13); INPUT(14); INPUT(15)
	INPUT(16); INPUT(17); INPUT(18); INPUT(19); INPUT(20); INPUT(21)

	MOVL $(22*1024), AX
	VMOVD AX, X4
	VPBROADCASTW X4, Y4
	OUTPUT(0, Y0); OUTPUT(32, Y1); OUTPUT(64, Y2); OUTPUT(96, Y3)

	VPADDD Y1, Y0, Y0
	VPADDD Y3, Y2, Y2
	VPADDD Y2, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPADDD X1, X0, X0
	VPSHUFD $0x4e, X0, X1
	VPADDD X1, X0, X0
	VPSHUFD $0xb1, X0, X1
	VPADDD X1, X0, X0
	VMOVD X0, AX
	VZEROUPPER
	MOVL AX, ret+24(FP)
	RET
